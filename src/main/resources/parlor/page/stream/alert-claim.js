// Which tab alerts, where each has a hub of its own and so takes itself for the only one.
import { readStored, writeStored } from "../lib/storage.js";

const MAX_CLAIMS = 100;
const THIS_TAB = Math.random();

/** @returns {[string, number][]} an activity's key, and the tab that alerts for it */
function claims() {
  return readStored("alerting-tabs", []);
}

/**
 * A tab that is seen takes the claim from any other, and a hidden one only takes a free one.
 * @param {string} key an activity's
 * @returns {boolean} whether this tab has it
 */
export function claimAlerts(key) {
  const holder = new Map(claims()).get(key);
  if (holder === undefined || (holder !== THIS_TAB && !document.hidden)) {
    const others = claims().filter(([other]) => other !== key);
    writeStored("alerting-tabs", [[key, THIS_TAB], ...others].slice(0, MAX_CLAIMS));
    return true;
  }
  return holder === THIS_TAB;
}

/** @param {string} [key] without one, all that this tab has */
export function releaseAlerts(key) {
  const kept = claims().filter(([other, tab]) => tab !== THIS_TAB || other !== (key ?? other));
  if (kept.length < claims().length) {
    writeStored("alerting-tabs", kept);
  }
}
