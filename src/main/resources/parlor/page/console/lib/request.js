// Requests to the server's own address, without the public path, which /admin refuses.
import { jsonOf, send } from "../../lib/api.js";

/**
 * @param {string} path
 * @param {string} token may be empty
 * @param {import("../../lib/api.js").RequestOptions} [options] a body makes it a POST
 * @returns {Promise<any>} the reply's JSON, or else its text
 */
export async function request(path, token, options = {}) {
  const answer = await send(options.body === undefined ? "GET" : "POST", path, token, options);
  return jsonOf(answer) ?? new TextDecoder().decode(answer.bytes);
}
