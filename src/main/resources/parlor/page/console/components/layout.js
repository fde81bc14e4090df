// The small pieces of markup that sections share.
import { el } from "../../lib/html.js";
import { routeTo } from "../lib/route.js";

/** @typedef {import("../../lib/html.js").Content} Content */

/** @param {...Content} content */
export function masthead(...content) {
  return el(
    "header.masthead",
    el("span.wordmark", el("img", { src: "/page/icon.svg", alt: "" }), "Console"),
    ...content,
  );
}

/**
 * @param {Content} title
 * @param {Content} explanation
 */
export function heading(title, explanation) {
  return el("div.section-heading", el("h1", title), el("p.note", explanation));
}

/**
 * @param {string} title
 * @param {...Content} content
 */
export function panel(title, ...content) {
  return el("section.console-panel.card.stack", el("h2", title), ...content);
}

/**
 * A button beside what it does.
 * @param {Content} button
 * @param {string} effect
 */
export function explained(button, effect) {
  return el("div.explained", button, el("p.note", effect));
}

/**
 * A button's label with its subject, which a screen reader needs where each row has the same button.
 * @param {string} label
 * @param {string} subject
 */
export function labelFor(label, subject) {
  return [label, el("span.unseen", ` ${subject}`)];
}

/** @param {string} name */
export function accountLink(name) {
  return el("a", { href: routeTo("members", name) }, el("bdi", name));
}

/** @param {string | null} address */
export function addressLink(address) {
  return address && el("a", { href: routeTo("addresses", address) }, address);
}

/**
 * A link to the public page, in a tab of its own so that the console stays open.
 * @param {string} path
 * @param {Content} content
 */
export function pageLink(path, content) {
  return el("a", { href: path, target: "_blank", rel: "noopener" }, content);
}

/**
 * @param {() => void} act
 * @returns {(submit: SubmitEvent) => void}
 */
export function submitting(act) {
  return (submit) => {
    submit.preventDefault();
    act();
  };
}
