// Loads the module that `games.<id>.board` names.
import { withPathPrefix } from "../lib/path-prefix.js";
import { withFallback, withNotice } from "./fallback.js";

/** @typedef {import("./board.js").Board<any>} Board */

/** The page waits this long for a module. One that comes later is used from then on. */
const PATIENCE_MS = 4000;

/** @param {URL} address */
function loadStylesheet(address) {
  return new Promise((resolve) => {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: address.href });
    link.onload = link.onerror = resolve;
    document.head.append(link);
  });
}

/**
 * @param {string} path
 * @param {Board} usual what the game would have without the module
 * @param {(board: Board) => void} use is given a stand-in at once, and the module's board when that has loaded
 */
export function loadOperatorModule(path, usual, use) {
  use({ ...usual, InteractiveBoard: (props) => withNotice(usual.InteractiveBoard, props) });
  const address = new URL(withPathPrefix(path), location.href);
  const loaded = Promise.all([import(address.href), loadStylesheet(new URL("board.css", address))])
    .then(([{ default: board }]) => {
      if (typeof board !== "object" || !board) {
        throw new Error("Its default export is not a board.");
      }
      // A built-in board's `apply` keeps only the fields that this board draws.
      use(withFallback(board, { ...usual, apply: undefined }));
    })
    .catch((failure) => console.warn(`${path} did not load:`, failure));
  return Promise.race([loaded, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}
