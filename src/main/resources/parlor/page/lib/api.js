// Calls to the public API.
import { withPathPrefix } from "./path-prefix.js";

/** A call that failed. Its message is fit to show; `status` is 0 if the server was not reached. */
export class ApiError extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const TIMEOUT_MS = 20_000;

/**
 * @param {string} path
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export function get(path, token) {
  return call("GET", path, token);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {string} [token]
 * @returns {Promise<any>}
 */
export function post(path, body, token) {
  return call("POST", path, token, JSON.stringify(body));
}

/**
 * A path with those parameters that have a value.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} parameters
 */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${path}?${query}` : path;
}

/** @param {unknown} failure */
export function messageOf(failure) {
  return failure instanceof Error ? failure.message : String(failure);
}

/**
 * @param {unknown} failure
 * @param {...number} statuses
 */
export function hasStatus(failure, ...statuses) {
  return failure instanceof ApiError && statuses.includes(failure.status);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {string} [token]
 * @param {string} [body]
 */
async function call(method, path, token, body) {
  const headers = token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : undefined;
  let response, text;
  try {
    response = await fetch(withPathPrefix(path), {
      method,
      headers,
      body,
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, "The server cannot be reached.");
  }
  const json = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : null;
  if (!response.ok) {
    throw new ApiError(response.status, json?.message ?? `The server answered ${response.status}.`);
  }
  return json;
}
