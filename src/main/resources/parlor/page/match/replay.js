// A finished match, which can be shown as it stood after any of its events.
import { account } from "../account/identity.js";
import { boardOf } from "../boards/index.js";
import { get, withQuery } from "../lib/api.js";

/**
 * @typedef {object} Replay
 * @property {import("./dice-check.js").MatchRecord} record
 * @property {import("../boards/board.js").EventLine[]} entries
 * @property {string | null} watchToken what opens a private match, and gives no seat away
 * @property {(seq: number) => Promise<any>} viewAt with every secret shown
 */

/**
 * @param {string} id
 * @param {import("../lib/api.js").Credentials} [token] none for the account's own
 * @returns {Promise<Replay>}
 */
export async function loadReplay(id, token) {
  const record = await get(`/api/matches/${id}`, token);
  const table = `/api/tables/${record.table}`;
  /** @type {(what: string, seq?: number) => Promise<any>} */
  const read = (what, seq) =>
    get(withQuery(`${table}/matches/${record.match}/${what}`, { reveal: true, seq }), token);
  const [entries, start, info] = await Promise.all([
    read("events"),
    read("view", 0),
    (token || account()) && get(table, token),
  ]);

  const { apply } = boardOf(record.game);
  const views = [start];
  for (const { event } of apply ? entries : []) {
    views.push(apply?.(views.at(-1), event));
  }
  return {
    record,
    entries,
    watchToken: info?.watch ?? null,
    viewAt: async (seq) => (views[seq] ??= await read("view", seq)),
  };
}
