// Starts the page, and shows the screen that belongs to the address.
import { Notice } from "./components/notice.js";
import { messageOf } from "./lib/api.js";
import { el, h, render } from "./lib/html.js";
import { withPathPrefix } from "./lib/path-prefix.js";
import { currentPath, pathParams, startRouter } from "./lib/router.js";
import { onConnectionChange } from "./lib/stream.js";

/**
 * Each screen is the default export of its module. The server lists the same addresses, in PageDoor.
 * @type {Record<string, () => Promise<{default: import("./lib/html.js").Screen}>>}
 */
const SCREENS = {
  "/": () => import("./screens/wall.js"),
  "/play": () => import("./screens/play.js"),
  "/join/{code}": () => import("./screens/join.js"),
  "/tables/{table}": () => import("./screens/table.js"),
  "/matches/{id}": () => import("./screens/replay.js"),
  "/history": () => import("./screens/history.js"),
  "/tournaments": () => import("./screens/tournaments.js"),
  "/tournaments/new": () => import("./screens/new-tournament.js"),
  "/tournaments/{id}": () => import("./screens/tournament.js"),
  "/tournaments/{id}/projector": () => import("./screens/projector.js"),
  "/ratings": () => import("./screens/leaderboard.js"),
  "/player": () => import("./screens/player.js"),
};

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));
let visits = 0;

/** @param {string} path */
function templateOf(path) {
  return Object.keys(SCREENS).find((template) => pathParams(template, path));
}

async function show() {
  const visit = ++visits;
  const pathname = currentPath();
  const template = templateOf(pathname) ?? "/";
  const address = {
    params: pathParams(template, pathname) ?? {},
    query: new URLSearchParams(location.search),
  };
  const shown = await SCREENS[template]().then(
    (module) => h(module.default, { ...address, key: visit }),
    (failure) =>
      h(
        Notice,
        { title: "The page did not load", text: messageOf(failure) },
        el("button.button.primary", { onClick: () => location.reload() }, "Try again"),
      ),
  );
  if (visit === visits) {
    render(shown, main);
    for (const link of document.querySelectorAll(".masthead nav a")) {
      link.ariaCurrent =
        link.getAttribute("href") === withPathPrefix(`/${pathname.split("/")[1]}`) ? "page" : null;
    }
    if (visit > 1 && !main.contains(document.activeElement)) {
      main.focus({ preventScroll: true });
    }
  }
}

onConnectionChange((lost) => render(lost && el("p", "Connection lost. Reconnecting…"), connection));
startRouter((path) => !!templateOf(path), show);
// In turn: both need server-info.js, and Safari lets a second import overtake its top-level await.
await show();
(await import("./tournament/next-match.js")).pollForNextMatch();
