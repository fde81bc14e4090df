// Who this tab is, above every screen.
import { el, render } from "../lib/html.js";
import { account } from "./identity.js";
import { dismissSignOutNotice, signOutNotice } from "./session.js";

const who = /** @type {HTMLElement} */ (document.getElementById("who"));
const notice = /** @type {HTMLElement} */ (document.getElementById("signed-out"));

export function showIdentity() {
  const name = account()?.name;
  render(
    name
      ? el("a.name", { href: "/me" }, el("span.unseen", "Signed in as "), name)
      : el("a", { href: "/sign-in" }, "Sign in"),
    who,
  );
  const dismiss = () => {
    dismissSignOutNotice();
    showIdentity();
  };
  render(
    signOutNotice &&
      el("p.warning", el("span", signOutNotice), el("button.button.slight", { onClick: dismiss }, "OK")),
    notice,
  );
}
