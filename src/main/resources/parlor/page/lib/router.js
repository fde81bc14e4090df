// Moves between the page's addresses without loading the page again.
import { withPathPrefix, withoutPathPrefix } from "./path-prefix.js";
import { enterPlace, keepPlaces, leavePlace } from "./places.js";

/**
 * What a screen gets for its address.
 * `viewer` differs for each who is signed in.
 * @typedef {{params: Record<string, string>, query: URLSearchParams, viewer?: string}} ScreenProps
 */

/** @type {() => unknown} */
let onArrival = () => undefined;

/**
 * Shows the present address. Then it follows links to those that `isOurs` knows, and the browser's
 * back and forward, which return to the place that was left.
 * @param {(path: string) => boolean} isOurs
 * @param {() => unknown} arrived puts the screen up
 */
export async function startRouter(isOurs, arrived) {
  onArrival = arrived;
  // The server's own address, with no proxy, answers without the path prefix too.
  replaceAddress(currentPath() + location.search + location.hash);
  await keepPlaces();
  addEventListener("popstate", () => {
    leavePlace();
    enterPlace(arrived);
  });
  addEventListener("click", (click) => {
    const link = click.target instanceof Element ? click.target.closest("a") : null;
    const plain = !(
      click.ctrlKey ||
      click.metaKey ||
      click.shiftKey ||
      click.altKey ||
      click.defaultPrevented
    );
    const path = link?.origin === location.origin && withoutPathPrefix(link.pathname);
    if (path && plain && !link.target && isOurs(path)) {
      click.preventDefault();
      go(link.href);
    }
  });
  return enterPlace(arrived);
}

/** The path that is shown, as the page writes its paths. */
export function currentPath() {
  return withoutPathPrefix(location.pathname) ?? location.pathname;
}

/** @param {string} address */
export function go(address) {
  leavePlace();
  history.pushState(null, "", withPathPrefix(address));
  enterPlace(onArrival);
}

/**
 * Goes on to an address, and leaves the present one out of the history.
 * @param {string} address
 */
export function redirect(address) {
  leavePlace();
  history.replaceState(null, "", withPathPrefix(address));
  enterPlace(onArrival);
}

/**
 * Changes the address bar alone.
 * @param {string} address
 */
export function replaceAddress(address) {
  history.replaceState(history.state, "", withPathPrefix(address));
}

/** What follows the `#`, which leaves the address bar and the history. */
export function takeFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  replaceAddress(currentPath() + location.search);
  return fragment;
}

/**
 * The parts of a path that stand where the template has `{name}`, or null if it does not fit.
 * @param {string} template
 * @param {string} path
 * @returns {Record<string, string> | null}
 */
export function pathParams(template, path) {
  const found = new RegExp(`^${template.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(path);
  return found && { ...found.groups };
}

let screenTitle = document.title;
let titleCount = 0;

/** @param {string} [title] */
export function setTitle(title) {
  screenTitle = title ? `${title} · Parlor` : "Parlor";
  setTitleCount(titleCount);
}

/** @param {number} count how many things on other screens wait for this tab's player */
export function setTitleCount(count) {
  titleCount = count;
  document.title = count ? `(${count}) ${screenTitle}` : screenTitle;
}
