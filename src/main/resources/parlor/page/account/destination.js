// Where someone was heading when they went to sign in. It outlasts a visit to their school's site.
import { readStored, writeStored } from "../lib/storage.js";

/** @param {string} address one of the page's own, from `/` */
export function setDestination(address) {
  writeStored("destination", address, "sessionStorage");
}

export function destination() {
  const address = readStored("destination", "", "sessionStorage");
  // To a browser, `//host` and `/\host` are other sites.
  return /^\/(?![/\\])/.test(address) ? address : "/me";
}
