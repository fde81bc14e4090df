// What the account's list of devices calls this browser.

/** In order, since a user agent also names those that it descends from. */
const BROWSERS = {
  Edge: /Edg/,
  Opera: /OPR/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  Android: /Android/,
  iPhone: /iPhone/,
  iPad: /iPad/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Mac/,
  Linux: /Linux/,
};

/** @param {Record<string, RegExp>} patterns */
function firstMatch(patterns) {
  return Object.keys(patterns).find((name) => patterns[name].test(navigator.userAgent));
}

/** Such as "Firefox on Windows". */
export function deviceLabel() {
  return [firstMatch(BROWSERS) ?? "A browser", firstMatch(SYSTEMS)].filter(Boolean).join(" on ");
}
