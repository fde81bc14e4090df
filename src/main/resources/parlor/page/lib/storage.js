// JSON values that outlast a reload, in local or session storage.
import { PATH_PREFIX } from "./path-prefix.js";
import { site } from "./server-info.js";

/** @typedef {"localStorage" | "sessionStorage"} StorageArea */

/** Storage belongs to an origin, and a proxy's origin may have several servers under it. */
const KEY_PREFIX = `parlor${new URL(site.base_url).origin === location.origin ? PATH_PREFIX : ""}.`;

/** Stands in for the storage of a browser that has it turned off or full. */
const unsaved = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener hears of writes in other tabs, and of this one's once they are done */
export function onStorageChange(listener) {
  listeners.push(listener);
  addEventListener("storage", listener);
}

/**
 * @template T
 * @param {string} key
 * @param {T} otherwise
 * @param {StorageArea} [area]
 * @returns {T}
 */
export function readStored(key, otherwise, area = "localStorage") {
  try {
    return unsaved.get(key) ?? JSON.parse(window[area].getItem(KEY_PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {StorageArea} [area]
 * @returns {boolean} whether it will outlast a reload
 */
export function writeStored(key, value, area = "localStorage") {
  try {
    window[area].setItem(KEY_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    unsaved.set(key, value);
    return false;
  } finally {
    listeners.forEach((listener) => queueMicrotask(listener));
  }
}

/** @param {...string} kept the keys that stay */
export function clearSessionStorage(...kept) {
  try {
    Object.keys(sessionStorage)
      .filter((key) => key.startsWith(KEY_PREFIX) && !kept.includes(key.slice(KEY_PREFIX.length)))
      .forEach((key) => sessionStorage.removeItem(key));
  } catch {
    [...unsaved.keys()].filter((key) => !kept.includes(key)).forEach((key) => unsaved.delete(key));
  }
}
