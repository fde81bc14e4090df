// A guest's request for a match that got no answer. Only sending it again can find its seat, and by
// then the seek that it took is no longer listed.
import { account } from "../account/identity.js";
import { isAnswerLost } from "../lib/api.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{path: string, body: {game: string, name?: string}}} LobbyRequest */

const STORAGE_KEY = "unanswered-request";

let isUnderWay = false;

/** @returns {LobbyRequest | null} an account has none, since it is told of its matches */
export function unansweredRequest() {
  return isUnderWay || account() ? null : readStored(STORAGE_KEY, null, "sessionStorage");
}

/** @param {LobbyRequest | null} request */
export function setUnansweredRequest(request) {
  writeStored(STORAGE_KEY, request, "sessionStorage");
}

/**
 * It is stored before it is sent, since people reload a page that hangs.
 * @template T
 * @param {LobbyRequest} request
 * @param {() => Promise<T>} send
 */
export async function keepUntilAnswered(request, send) {
  let isLost = false;
  isUnderWay = true;
  setUnansweredRequest(account() ? null : request);
  try {
    return await send();
  } catch (failure) {
    isLost = isAnswerLost(failure);
    throw failure;
  } finally {
    isUnderWay = false;
    setUnansweredRequest(isLost && !account() ? request : null);
  }
}
