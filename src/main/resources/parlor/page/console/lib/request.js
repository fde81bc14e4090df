// Requests to the server's own address. Those of lib/api.js get the public path, which /admin
// refuses, and carry only JSON.
import { ApiError } from "../../lib/api.js";

const TIMEOUT_MS = 20_000;

/**
 * @typedef {object} RequestOptions
 * @property {BodyInit} [body] makes it a POST
 * @property {number} [timeoutMs]
 */

/**
 * @param {string} path
 * @param {string} token may be empty
 * @param {RequestOptions} [options]
 * @returns {Promise<any>} the reply's JSON, or else its text
 */
export async function request(path, token, { body, timeoutMs = TIMEOUT_MS } = {}) {
  let response, text;
  try {
    response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : undefined,
      body,
      cache: "no-store",
      signal: AbortSignal.timeout(timeoutMs),
    });
    text = await response.text();
  } catch {
    throw new ApiError(0, "The server does not answer.");
  }
  const reply = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  if (!response.ok) {
    throw new ApiError(response.status, reply.message ?? `The server answered ${response.status}.`);
  }
  return reply;
}
