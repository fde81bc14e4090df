// Signing in and out, and requests with the console's token. The operator's own is never kept.
import { ApiError, hasStatus } from "../../lib/api.js";
import { readStored, writeStored } from "../../lib/storage.js";
import { request } from "./request.js";

const KEY = "console-token";
const FITS_A_HEADER = /^[ -~]+$/;

/** `notice` says why there is no token, if there was one. */
export const session = { token: readStored(KEY, "", "sessionStorage"), notice: "" };

let onChange = () => {};

/** @param {() => void} listener */
export function onSessionChange(listener) {
  onChange = listener;
}

/** @param {string} token */
function keep(token, notice = "") {
  Object.assign(session, { token, notice });
  writeStored(KEY, token, "sessionStorage");
  onChange();
}

/** @param {string} token */
function endOnServer(token) {
  return request("/admin/console/sign-out", token, { body: "{}" });
}

/**
 * @param {string} operatorToken
 * @param {{code?: string}} body
 */
async function signIn(operatorToken, body) {
  const { token } = await request("/admin/console/sign-in", operatorToken, { body: JSON.stringify(body) });
  if (session.token) {
    // The token that this one replaces may have ended already.
    endOnServer(session.token).catch(() => {});
  }
  keep(token);
}

/** @param {string} operatorToken */
export async function signInWithToken(operatorToken) {
  const wrong = new ApiError(401, "That is not the operator's token.");
  if (!FITS_A_HEADER.test(operatorToken)) {
    throw wrong;
  }
  await signIn(operatorToken, {}).catch((failure) => {
    throw hasStatus(failure, 401) ? wrong : failure;
  });
}

/** @param {string} code */
export function signInWithCode(code) {
  return signIn("", { code });
}

/** The browser forgets the token at once, whether or not the server answers. */
export function signOut() {
  const { token } = session;
  keep("", "You have signed out.");
  endOnServer(token).catch(() => {});
}

/**
 * @param {string} path
 * @param {import("../../lib/api.js").RequestOptions} [options]
 */
export async function ask(path, options) {
  const { token } = session;
  try {
    return await request(path, token, options);
  } catch (failure) {
    if (hasStatus(failure, 401) && token && token === session.token) {
      keep("", "You were signed out: either 12 hours have passed, or the server has restarted.");
    }
    throw failure;
  }
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export function command(path, body = {}) {
  return ask(path, { body: JSON.stringify(body) });
}
