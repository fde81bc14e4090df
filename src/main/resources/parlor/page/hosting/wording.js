// Sizes, limits and trials in words.
import { countWords } from "../tournament/wording.js";

/** @type {Record<import("./versions.js").Version["trial"]["result"], string>} */
export const TRIAL_WORDS = {
  win: "won its trial",
  draw: "drew its trial",
  loss: "lost its trial",
  unfinished: "played legally until its trial was cut short",
};

/**
 * Such as "1.5 MiB". It rounds up, so that a file over a limit never reads as the limit.
 * @param {number} bytes
 */
export function sizeWords(bytes) {
  const power = [3, 2, 1].find((one) => bytes >= 1024 ** one);
  return power
    ? `${Math.ceil((10 * bytes) / 1024 ** power) / 10} ${["KiB", "MiB", "GiB"][power - 1]}`
    : countWords(bytes, "byte");
}

/** @param {import("./hosting.js").Hosting} hosting */
export function limitWords(hosting) {
  const endings = hosting.languages.map((ending) => `.${ending}`).join(", ");
  return [
    `One file (${endings}) or a zip, of up to ${sizeWords(hosting.max_bytes)}.`,
    `A bot gets ${sizeWords(hosting.memory_bytes)} of memory, ${hosting.start_up_ms / 1000} s to start,`,
    `and at most ${hosting.turn_limit_ms / 1000} s a turn.`,
    `You may have ${countWords(hosting.max_bots, "such bot")}.`,
  ].join(" ");
}
