// A finished match, which can be shown as it stood after any of its events.
import { account } from "../account/identity.js";
import { boardOf } from "../boards/index.js";
import { get, postBytes, withQuery } from "../lib/api.js";
import { VIEWS_PER_REQUEST, ViewReader } from "./view-reader.js";

/**
 * @typedef {object} Replay
 * @property {import("./dice-check.js").MatchRecord} record
 * @property {import("../boards/board.js").EventLine[]} entries
 * @property {string | null} watchToken what opens a private match, and gives no seat away
 * @property {(seq: number) => Promise<any>} viewAt with every secret shown
 * @property {{name: string, hasBoard: boolean}} [file] if it is from one
 */

/** The server's limit. It cuts a longer upload off, so that a browser may never see why. */
const MAX_FILE_MIB = 2;

/**
 * The server's rules make the views. If it lacks them, each event stands in for its view.
 * @param {File} file
 * @returns {Promise<Replay>}
 */
export async function readReplay(file) {
  if (file.size > MAX_FILE_MIB * 2 ** 20) {
    throw new Error(
      `A record may take ${MAX_FILE_MIB} MiB, and this file is larger. If it is an export, each line is one match: save that line alone.`,
    );
  }
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("It cannot be read. It may be a folder, or have changed since you chose it.");
  });
  const { record, events, views } = await postBytes("/api/replays", bytes);
  return {
    record,
    entries: events,
    watchToken: null,
    viewAt: async (seq) => views?.[seq] ?? events[seq - 1]?.event ?? {},
    file: { name: file.name, hasBoard: !!views },
  };
}

/**
 * @param {string} id
 * @param {import("../lib/api.js").Credentials} [token] none for the account's own
 * @returns {Promise<Replay>}
 */
export async function loadReplay(id, token) {
  const record = await get(`/api/matches/${id}`, token);
  const table = `/api/tables/${record.table}`;
  /** @type {(what: string, parameters?: Record<string, number>) => Promise<any>} */
  const read = (what, parameters) =>
    get(withQuery(`${table}/matches/${record.match}/${what}`, { reveal: true, ...parameters }), token);
  const reader = new ViewReader((since) => read("views", { since }));
  const { apply } = boardOf(record.game);
  const [entries, start, info] = await Promise.all([
    read("events"),
    apply ? read("view", { seq: 0 }) : reader.at(0),
    (token || account()) && get(table, token),
  ]);

  const views = [start];
  for (const { event } of apply ? entries : []) {
    views.push(views.at(-1) && apply?.(views.at(-1), event));
  }
  return {
    record,
    entries,
    watchToken: info?.watch ?? null,
    viewAt: async (seq) => views[seq] ?? reader.at(seq, seq - (seq % VIEWS_PER_REQUEST)),
  };
}
