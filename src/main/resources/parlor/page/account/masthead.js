// Who this tab is, above every screen.
import { el, render } from "../lib/html.js";
import { account } from "./identity.js";
import { dismissSignOutNotice, signOutNotice } from "./session.js";

const who = /** @type {HTMLElement} */ (document.getElementById("who"));
const notice = /** @type {HTMLElement} */ (document.getElementById("signed-out"));
const menu = /** @type {HTMLElement} */ (document.getElementById("more-pages"));

// Following a link loads no page, which would have closed it.
menu.addEventListener("click", () => menu.togglePopover?.(false));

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
