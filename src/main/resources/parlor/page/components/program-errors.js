// For a game's author, on a server with --reload: a program's error, and its new description.
import { get } from "../lib/api.js";
import { el, render } from "../lib/html.js";
import { games } from "../lib/server-info.js";
import { programOutput } from "./program-output.js";

const POLL_MS = 700;

/** @typedef {import("../lib/server-info.js").Game} Game */

/** @param {Game} game */
function programError({ id, title, reload }) {
  return (
    reload?.error &&
    el(
      "section.program-error.stack",
      { key: id },
      el("h2", `The program of ${title} fails`),
      programOutput(`The error of ${title}`, reload.error),
      el(
        "p",
        "Its matches go on when you save a fix. If one cannot under the new rules, raise the program’s ",
        el("code", "version"),
        ", and that match begins again.",
      ),
    )
  );
}

/** @param {Game[]} all */
function descriptions(all) {
  return JSON.stringify(all.map((game) => ({ ...game, reload: undefined })));
}

/** @param {HTMLElement} place for the errors */
export async function watchPrograms(place) {
  let now = games;
  while (now.some(({ reload }) => reload)) {
    render(now.map(programError), place);
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    now = await get("/api/games").catch(() => now);
    if (descriptions(now) !== descriptions(games)) {
      // Every screen reads the games once. Seats are stored, so a match goes on where it was.
      location.reload();
      return;
    }
  }
  render(null, place);
}
