// The choice of whom to play: anyone, a friend, a player by name, or a bot.
import { radios, selectField, textField } from "../components/fields.js";
import { el } from "../lib/html.js";

/** @typedef {import("../lib/html.js").Content} Content */

export const ANYONE = "anyone";
export const FRIEND = "open";
export const PLAYER = "player";
export const OTHER_BOT = "bot";

const LEVELS = new Map([
  ["house/random", "easy"],
  ["house/greedy", "medium"],
  ["house/strong", "hard"],
]);
const MAX_NAME_BUTTONS = 12;

/**
 * The easiest first, and those that the operator has added last.
 * @param {import("../lib/server-info.js").Game} game
 */
export function houseBots(game) {
  const levels = [...LEVELS.keys(), ...game.house_bots];
  return [...game.house_bots].sort((one, other) => levels.indexOf(one) - levels.indexOf(other));
}

/**
 * @param {string[]} kinds the constants above, and house bots
 * @param {string} chosen
 * @param {(opponent: string) => void} onChoice
 */
export function opponentRadios(kinds, chosen, onChoice) {
  /** @type {Record<string, string>} */
  const labels = {
    [ANYONE]: "Anyone",
    [FRIEND]: "A friend",
    [PLAYER]: "A player",
    [OTHER_BOT]: "Someone's bot",
  };
  return radios(
    "Opponent",
    kinds.map((kind) => [
      kind,
      labels[kind] ?? [kind, LEVELS.has(kind) && el("span.note", LEVELS.get(kind))],
    ]),
    chosen,
    onChoice,
  );
}

/**
 * @param {string[]} online
 * @param {string} typed
 * @param {(name: string) => void} onName
 */
export function playerField(online, typed, onName) {
  const matching = online.filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  return [
    textField("Their account's name", typed, onName, { required: true, autocomplete: "off" }),
    matching.length > 0 &&
      el(
        "div.chips.online",
        el("span.note", "Online:"),
        matching
          .slice(0, MAX_NAME_BUTTONS)
          .map((name) =>
            el("button.chip", { key: name, type: "button", onClick: () => onName(name) }, el("bdi", name)),
          ),
      ),
  ];
}

/**
 * @param {import("./listing.js").OpenBot[]} bots
 * @param {import("./listing.js").OpenBot} chosen
 * @param {(name: string) => void} onName
 */
export function botField(bots, chosen, onName) {
  return [
    selectField(
      "Bot",
      bots.map(({ name, available }) => [name, available ? name : `${name} (busy)`]),
      chosen.name,
      onName,
    ),
    chosen.description && el("p.note", chosen.description),
  ];
}
