// The tokens of the bots that were made or taken over in this browser. The server shows each only once.
import { account } from "../account/identity.js";
import { readStored, writeStored } from "../lib/storage.js";

/** @typedef {{name: string, token: string, owner?: string}} BotToken a guest's bot has no owner */

const MAX_STORED = 200;

/** @returns {BotToken[]} */
function all() {
  return readStored("bot-tokens", []);
}

/** Those of this tab's account, or of guests, newest first. */
export function botTokens() {
  return all().filter(({ owner }) => owner === account()?.name);
}

/** @param {string} name */
export function botToken(name) {
  return botTokens().find((bot) => bot.name === name)?.token;
}

/** @param {string} name */
export function dropBotToken(name) {
  writeStored(
    "bot-tokens",
    all().filter((bot) => bot.name !== name),
  );
}

/**
 * @param {string} name
 * @param {string} token
 */
export function storeBotToken(name, token) {
  dropBotToken(name);
  writeStored("bot-tokens", [{ name, token, owner: account()?.name }, ...all()].slice(0, MAX_STORED));
}

/** @param {string} owner */
export function forgetBotTokens(owner) {
  writeStored(
    "bot-tokens",
    all().filter((bot) => bot.owner !== owner),
  );
}
