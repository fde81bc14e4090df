// Numbers and times in words.

const NUMBER = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });
const MOMENT = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {number} value */
export function numberWords(value) {
  return NUMBER.format(value);
}

/** @param {string} instant in ISO 8601 */
export function momentWords(instant) {
  return MOMENT.format(new Date(instant));
}

/** @param {number} seconds */
export function durationWords(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) {
    return `${Math.floor(hours / 24)} days`;
  }
  return hours ? `${hours} h ${minutes % 60} min` : `${minutes} min`;
}

/**
 * Such as "51 to 100 of 121".
 * @param {number} page from 0
 * @param {number} pageSize
 * @param {number} total
 */
export function pageWords(page, pageSize, total) {
  const last = Math.min(total, (page + 1) * pageSize);
  return `${numberWords(page * pageSize + 1)} to ${numberWords(last)} of ${numberWords(total)}`;
}
