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

/**
 * A token, or an account's with a seat's or a watch token beside it. Empty sends none, and
 * leaving it out sends the caller's.
 * @typedef {string | [string, string]} Credentials
 *
 * @typedef {object} Caller
 * @property {() => string | undefined} token
 * @property {() => Promise<void>} onUnauthorized hears of a 401 to that token, and may throw a better failure
 */

const TIMEOUT_MS = 20_000;

/** @type {Caller | undefined} */
let caller;

/** @param {Caller} signedIn whose token goes with requests that name none */
export function setCaller(signedIn) {
  caller = signedIn;
}

/**
 * @param {string} path
 * @param {Credentials} [token]
 * @returns {Promise<any>}
 */
export function get(path, token) {
  return call("GET", path, token).then(jsonOf);
}

/**
 * @param {string} path
 * @param {object} body
 * @param {Credentials} [token]
 * @returns {Promise<any>}
 */
export function post(path, body, token) {
  return call("POST", path, token, { body: JSON.stringify(body) }).then(jsonOf);
}

/**
 * @param {string} path
 * @param {ArrayBuffer} bytes
 * @returns {Promise<any>}
 */
export function postBytes(path, bytes) {
  return call("POST", path, undefined, { body: bytes }).then(jsonOf);
}

/**
 * @param {string} path
 * @param {FormData} form
 * @param {number} timeoutMs
 * @returns {Promise<any>}
 */
export function postForm(path, form, timeoutMs) {
  return call("POST", path, undefined, { body: form, timeoutMs }).then(jsonOf);
}

/**
 * @param {string} path
 * @param {Credentials} [token]
 */
export async function remove(path, token) {
  await call("DELETE", path, token);
}

/**
 * @param {string} path
 * @param {Credentials} [token]
 */
export async function getFile(path, token) {
  const { bytes, type } = await call("GET", path, token);
  return new Blob([bytes], { type });
}

/**
 * A path with those parameters that have a value.
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} parameters
 */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return given.length ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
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
 * 502 and 504 are a proxy's lost answers.
 * @param {unknown} failure
 */
export function isAnswerLost(failure) {
  return hasStatus(failure, 0, 502, 504);
}

/**
 * For the `catch` of a request that cannot simply be sent again.
 * @param {string} advice
 * @returns {(failure: unknown) => Promise<never>}
 */
export function ifAnswerLost(advice) {
  const lost = new ApiError(0, `The server's answer did not come, but this may have gone through. ${advice}`);
  return (failure) => Promise.reject(isAnswerLost(failure) ? lost : failure);
}

/** @param {{bytes: ArrayBuffer, type: string}} answer */
export function jsonOf({ bytes, type }) {
  return bytes.byteLength && type.includes("json") ? JSON.parse(new TextDecoder().decode(bytes)) : null;
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Credentials} [credentials]
 * @param {RequestOptions} [options]
 */
async function call(method, path, credentials, options = {}) {
  const [token, beside] = [credentials ?? caller?.token()].flat();
  try {
    return await send(method, withPathPrefix(withQuery(path, { token: beside })), token, options);
  } catch (failure) {
    if (hasStatus(failure, 401) && token && typeof credentials !== "string") {
      await caller?.onUnauthorized();
    }
    throw failure;
  }
}

/**
 * @typedef {object} RequestOptions
 * @property {BodyInit} [body]
 * @property {number} [timeoutMs]
 */

/**
 * One request to exactly this address, with no token but this one.
 * @param {string} method
 * @param {string} url
 * @param {string | undefined} token
 * @param {RequestOptions} options
 */
export async function send(method, url, token, { body, timeoutMs = TIMEOUT_MS }) {
  const headers = authorization(token);
  let response, answer;
  try {
    response = await fetch(url, { method, headers, body, signal: AbortSignal.timeout(timeoutMs) });
    answer = { bytes: await response.arrayBuffer(), type: response.headers.get("Content-Type") ?? "" };
  } catch {
    throw new ApiError(0, "The server cannot be reached.");
  }
  if (!response.ok) {
    throw refusalOf(response.status, answer);
  }
  return answer;
}

/** @param {string | undefined} token */
export function authorization(token) {
  // Whatever was pasted for a token, the header must be able to carry it.
  return token ? { Authorization: `Bearer ${token.replace(/[^ -~]/g, "?")}` } : undefined;
}

/**
 * @param {number} status
 * @param {{bytes: ArrayBuffer, type: string}} answer
 */
export function refusalOf(status, answer) {
  // The bot API's refusal is a bare string.
  const refusal = jsonOf(answer);
  const message = typeof refusal === "string" ? refusal : refusal?.message;
  return new ApiError(status, message ?? `The server answered ${status}.`);
}
