// The way to a school's sign-in. Left to itself, the school signs in whoever it saw last at this browser.
import { withQuery } from "../lib/api.js";
import { el } from "../lib/html.js";
import { withPathPrefix } from "../lib/path-prefix.js";
import { readStored, writeStored } from "../lib/storage.js";
import { hasHadAccount } from "./identity.js";

/** From now on, the school asks who is signing in. */
export function makeSchoolAsk() {
  writeStored("school-asks", true);
}

function address() {
  return withQuery("/api/sign-in/oidc", {
    switch: hasHadAccount() || readStored("school-asks", false) || null,
  });
}

export function schoolLink() {
  /** @param {{currentTarget: HTMLAnchorElement}} click */
  const onClick = ({ currentTarget: link }) => {
    // It may have been pressed since it was drawn: in another tab, or before the browser went back.
    link.href = withPathPrefix(address());
    makeSchoolAsk();
  };
  return el(
    "a.button.primary",
    { href: address(), onClick, onAuxClick: onClick },
    "Sign in with your school",
  );
}
