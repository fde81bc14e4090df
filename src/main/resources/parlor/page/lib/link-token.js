// The `?token=` of a link. It moves from the address to the tab, and waits there until its screen has stored it:
// through a sign-in, a failed load and a reload.
import { currentPath, replaceAddress } from "./router.js";
import { readStored, writeStored } from "./storage.js";

export const LINK_TOKEN_KEY = "link-token";

export function moveLinkTokenToTab() {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token !== null && writeStored(LINK_TOKEN_KEY, [currentPath(), token], "sessionStorage")) {
    address.searchParams.delete("token");
    replaceAddress(currentPath() + address.search + address.hash);
  }
}

/** The address's query, with the token that came with this path. */
export function queryWithLinkToken() {
  const query = new URLSearchParams(location.search);
  const [path, token] = readStored(LINK_TOKEN_KEY, ["", ""], "sessionStorage");
  if (path === currentPath()) {
    query.set("token", token);
  }
  return query;
}

/** @param {string | null | undefined} token one that is kept elsewhere now, or that the server has refused */
export function dropLinkToken(token) {
  if (token === readStored(LINK_TOKEN_KEY, ["", ""], "sessionStorage")[1]) {
    writeStored(LINK_TOKEN_KEY, ["", ""], "sessionStorage");
  }
}
