// Asking for a match in the lobby, and answering or ending what that leads to.
import { account } from "../account/identity.js";
import { post, remove } from "../lib/api.js";
import { postForSeat } from "../lib/retry-key.js";
import { go } from "../lib/router.js";
import { refreshActivity } from "../lib/stream.js";
import { guestName } from "../table/table.js";
import { adoptTableToken, storeTableToken } from "../table/tokens.js";
import { ownWaits } from "./activity.js";
import { noteAskedHere } from "./requests.js";
import { keepUntilAnswered } from "./unanswered.js";

/** @typedef {import("./activity.js").Held<import("./activity.js").Offer>} HeldOffer */

const WAIT_PATH = "/api/lobby/wait";

/** The token with which this tab began to wait, until it ends the wait itself. */
export let waitingToken = "";

/**
 * @param {string | null} table
 * @param {string} token
 */
function goOrRefresh(table, token) {
  if (table) {
    adoptTableToken(table, token);
    go(`/tables/${table}`);
  } else {
    refreshActivity(token);
  }
}

/** @param {import("./unanswered.js").LobbyRequest} request */
export async function sendRequest(request) {
  const { path, body } = request;
  const own = account();
  const { table, token } = await keepUntilAnswered(request, () =>
    postForSeat(path, body, (answer) => {
      if (!own) {
        storeTableToken({ table: answer.table ?? "", token: answer.token, playing: body.game });
        noteAskedHere(answer.token);
      }
    }),
  );
  if (path === WAIT_PATH && !table) {
    waitingToken = own?.token ?? token;
  }
  goOrRefresh(table, own?.token ?? token);
}

/**
 * @param {string} path
 * @param {{game: string}} body
 * @param {string} name a guest's
 */
function askForMatch(path, body, name) {
  return sendRequest({ path, body: { ...body, name: guestName(name) } });
}

/**
 * @param {Partial<import("../match/wording.js").ClockTerms> & {game: string}} terms
 * @param {string} name
 */
export async function waitForAnyone(terms, name) {
  // A guest would meet their own earlier wait.
  await stopWaiting();
  await askForMatch(WAIT_PATH, terms, name);
}

/** For a wait whose end will need no explaining. */
export function expectEndOfWait() {
  waitingToken = "";
}

export async function stopWaiting() {
  expectEndOfWait();
  for (const { token } of ownWaits()) {
    await remove(WAIT_PATH, token);
    refreshActivity(token);
  }
}

/**
 * @param {{id: string, game: string}} seek
 * @param {string} name
 */
export async function takeSeek({ id, game }, name) {
  await askForMatch(`/api/seeks/${id}/accept`, { game }, name);
}

/**
 * @param {{game: string, opponent: string, seat: number}} terms
 * @param {string} name
 */
export async function challenge(terms, name) {
  await askForMatch("/api/challenges", terms, name);
}

/** @param {HeldOffer} offer */
export async function accept({ id, token }) {
  goOrRefresh((await post(`/api/offers/${id}/accept`, {}, token)).table, token);
}

/** @param {HeldOffer} offer */
export async function decline({ id, token }) {
  await post(`/api/offers/${id}/decline`, {}, token);
  refreshActivity(token);
}

/**
 * @param {string} matchPath
 * @param {import("../lib/api.js").Credentials | undefined} credentials none for the account's
 */
export async function askForRematch(matchPath, credentials) {
  const { table } = await post(`${matchPath}/rematch`, {}, credentials);
  goOrRefresh(table, [credentials ?? account()?.token ?? ""].flat().at(-1) ?? "");
}
