// The part of a form that says who is about to play.
import { faultLine } from "../components/fields.js";
import { hasStatus, messageOf, withQuery } from "../lib/api.js";
import { el } from "../lib/html.js";
import { site } from "../lib/server-info.js";
import { account, accounts } from "./identity.js";
import { switchTo, switchToGuest } from "./session.js";

/**
 * @param {import("../lib/html.js").Content} label
 * @param {() => void} onClick
 */
export function textButton(label, onClick) {
  return el("button.text-button", { type: "button", onClick }, label);
}

/** @param {import("./identity.js").Account} other */
export function switchButton(other) {
  return textButton(["Continue as ", el("bdi", other.name)], () => switchTo(other));
}

/** The account and the ways to be someone else, or a guest's ways to an account. */
export function playerChoice() {
  const own = account();
  const latest = accounts().at(0);
  return el(
    "p.player-choice",
    own
      ? [
          el("span", "Playing as ", el("strong", el("bdi", own.name)), "."),
          el("a", { href: "/sign-in" }, "Not you?"),
          !site.members_only && textButton("Play as a guest", switchToGuest),
        ]
      : [
          el("span", "Playing as a guest."),
          latest && switchButton(latest),
          el("a", { href: "/sign-in" }, "Use an account"),
        ],
  );
}

/**
 * Why a request with a typed name failed. A name that is an account's leads to signing in.
 * @param {unknown} failure
 * @param {string} name
 */
export function nameFault(failure, name) {
  const fault = failure ? messageOf(failure) : "";
  return hasStatus(failure, 409) && !account() && /account|sign in/i.test(fault)
    ? el(
        "p.fault",
        { role: "alert" },
        `${fault} `,
        el(
          "a",
          { href: withQuery("/sign-in", { name: name.trim() }) },
          "Sign in as ",
          el("bdi", name.trim()),
        ),
      )
    : faultLine(fault);
}
