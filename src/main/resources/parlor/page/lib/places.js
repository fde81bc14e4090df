// Where the reader was at each entry of the tab's history, and the way back there.

/**
 * @typedef {object} Place
 * @property {number} top how far the page was scrolled
 * @property {number} [rows] how many rows a list had loaded
 * @property {unknown} [content] what the screen showed. A reload drops it, and so brings what is new
 */

const KEY = "places";
/** Browsers keep about as many entries. */
const MAX_PLACES = 50;
/** A screen that is still too short after this long has less on it than it had. */
const PATIENCE_MS = 10_000;
const INPUTS = ["wheel", "touchstart", "pointerdown", "keydown"];

/** @type {Map<string, Place>} by the key in an entry's state, the latest last */
const places = new Map();
/** @type {Place} */
let place = { top: 0 };
/** Until it is aborted, the page has yet to reach the place. */
let returning = new AbortController();

/** The screen may note in it what it needs to look the same again. */
export function currentPlace() {
  return place;
}

/** Notes the place, before the page shows another entry. */
export function leavePlace() {
  if (returning.signal.aborted) {
    place.top = scrollY;
  }
  returning.abort();
}

/**
 * Takes up the place of the history's present entry, and scrolls there once the screen is long enough.
 * @param {() => unknown} show puts the entry's screen up
 */
export async function enterPlace(show) {
  const key = history.state?.place ?? Math.random().toString(36).slice(2);
  history.replaceState({ place: key }, "");
  const { top } = (place = places.get(key) ?? { top: 0 });
  places.delete(key);
  places.set(key, place);
  [...places.keys()].slice(0, -MAX_PLACES).forEach((old) => places.delete(old));

  const attempt = (returning = new AbortController());
  const { signal } = attempt;
  const giveUp = () => attempt.abort();
  INPUTS.forEach((input) => addEventListener(input, giveUp, { signal, passive: true }));
  await show();
  if (!signal.aborted) {
    const scroll = () => {
      scrollTo(0, top);
      if (Math.abs(scrollY - top) < 1) {
        giveUp();
      }
    };
    const growth = new ResizeObserver(scroll);
    growth.observe(document.body);
    signal.addEventListener("abort", () => growth.disconnect());
    setTimeout(giveUp, PATIENCE_MS);
    scroll();
  }
}

/** Takes over from the browser, which would scroll while the screen is still empty. */
export async function keepPlaces() {
  history.scrollRestoration = "manual";
  // Storage needs the server's answer, and the notice that none came needs the router.
  const { readStored, writeStored } = await import("./storage.js");
  for (const [key, stored] of readStored(KEY, /** @type {[string, Place][]} */ ([]), "sessionStorage")) {
    places.set(key, stored);
  }
  addEventListener("pagehide", () => {
    leavePlace();
    const lasting = [...places].map(([key, { top, rows }]) => [key, { top, rows }]);
    writeStored(KEY, lasting, "sessionStorage");
  });
}
