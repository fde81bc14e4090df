// The one place that names the rendering library. Strings always become DOM text, never markup.
import { h, isValidElement } from "../vendor/preact/preact.module.js";
import { withPathPrefix } from "./path-prefix.js";

export { Component, Fragment, createRef, h, render } from "../vendor/preact/preact.module.js";

/** @typedef {import("../vendor/preact/preact.module.js").ComponentChildren} Content */
/** @typedef {import("../vendor/preact/preact.module.js").ComponentType<import("./router.js").ScreenProps>} Screen */

/**
 * An element, as in `el("p.note", "text")` or `el("a.button", { href }, "text")`.
 * @param {string} selector the tag, then any classes
 * @param {...(Content | Record<string, unknown>)} rest the attributes, if any, then the children
 * @returns {import("../vendor/preact/preact.module.js").VNode<any>}
 */
export function el(selector, ...rest) {
  const [tag, ...fixed] = selector.split(".");
  const attributes = isAttributes(rest[0]) ? { .../** @type {Record<string, any>} */ (rest.shift()) } : {};
  for (const name of ["href", "src"]) {
    if (attributes[name]) {
      attributes[name] = withPathPrefix(attributes[name]);
    }
  }
  const names = [...fixed, attributes.class].filter(Boolean).join(" ");
  return h(tag, { ...attributes, class: names || undefined }, ...rest);
}

/** @param {unknown} value */
function isAttributes(value) {
  return value instanceof Object && !Array.isArray(value) && !isValidElement(value);
}

/**
 * The names whose value is truthy, for a `class` attribute.
 * @param {Record<string, unknown>} flags
 */
export function classes(flags) {
  return Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");
}

/** @param {number} length */
export function range(length) {
  return Array.from({ length }, (_, index) => index);
}
