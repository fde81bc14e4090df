// Behind a proxy the server may live under a path, such as /parlor. The page writes its paths
// without that, and the modules in this folder put it on and take it off.

/** Empty, or with no slash at its end. */
export const PATH_PREFIX = new URL("../..", import.meta.url).pathname.slice(0, -1);

/**
 * A path as the browser must have it. A whole URL stays as it is.
 * @param {string} address
 */
export function withPathPrefix(address) {
  return address.startsWith("/") ? PATH_PREFIX + address : address;
}

/**
 * The page's own path for one of the browser's, or null if it lies outside the server.
 * @param {string} pathname
 */
export function withoutPathPrefix(pathname) {
  return `${pathname}/`.startsWith(`${PATH_PREFIX}/`) ? pathname.slice(PATH_PREFIX.length) || "/" : null;
}
