// The console's addresses are fragments, such as #members/Ada, since the server has only /console.

/** @typedef {{section: string, subject: string}} Route the subject is an account or an address, or empty */

/** @returns {Route} */
export function currentRoute() {
  const [section, ...rest] = location.hash.slice(1).split("/");
  try {
    return { section, subject: decodeURIComponent(rest.join("/")) };
  } catch {
    return { section, subject: "" };
  }
}

/**
 * @param {string} section
 * @param {string} [subject]
 */
export function routeTo(section, subject) {
  return subject ? `#${section}/${encodeURIComponent(subject)}` : `#${section}`;
}

/** The code of a link from `parlor admin console`, which leaves the address bar and the history. */
export function takeLinkCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code !== null) {
    history.replaceState(null, "", location.href.split("#")[0]);
  }
  return code;
}
