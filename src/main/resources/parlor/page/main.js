// Starts the page, and shows the view that belongs to the address.
import { messageOf } from "./lib/api.js";
import { el, h, render } from "./lib/html.js";
import { rooted } from "./lib/root.js";
import { currentPath, matchPath, startRouter } from "./lib/router.js";
import { onConnection } from "./lib/stream.js";
import { Notice } from "./parts/notice.js";

/**
 * Each view is the default export of its module. The server lists the same addresses, in PageDoor.
 * @type {Record<string, () => Promise<{default: import("./lib/html.js").View}>>}
 */
const VIEWS = {
  "/": () => import("./views/wall.js"),
  "/play": () => import("./views/play.js"),
  "/join/{code}": () => import("./views/join.js"),
  "/tables/{table}": () => import("./views/table.js"),
  "/matches/{id}": () => import("./views/replay.js"),
  "/history": () => import("./views/history.js"),
  "/tournaments": () => import("./views/tournaments.js"),
  "/tournaments/new": () => import("./views/new-tournament.js"),
  "/tournaments/{id}": () => import("./views/tournament.js"),
  "/tournaments/{id}/projector": () => import("./views/projector.js"),
  "/ratings": () => import("./views/ratings.js"),
  "/player": () => import("./views/player.js"),
};

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));
let visits = 0;

/** @param {string} path */
function templateOf(path) {
  return Object.keys(VIEWS).find((template) => matchPath(template, path));
}

async function show() {
  const visit = ++visits;
  const pathname = currentPath();
  const template = templateOf(pathname) ?? "/";
  const address = {
    params: matchPath(template, pathname) ?? {},
    query: new URLSearchParams(location.search),
  };
  const view = await VIEWS[template]().then(
    (module) => h(module.default, { ...address, key: visit }),
    (failure) =>
      h(
        Notice,
        { title: "The page did not load", text: messageOf(failure) },
        el("button.button.primary", { onClick: () => location.reload() }, "Try again"),
      ),
  );
  if (visit === visits) {
    render(view, main);
    for (const link of document.querySelectorAll(".masthead nav a")) {
      link.ariaCurrent = link.getAttribute("href") === rooted(`/${pathname.split("/")[1]}`) ? "page" : null;
    }
    if (visit > 1 && !main.contains(document.activeElement)) {
      main.focus({ preventScroll: true });
    }
  }
}

onConnection((lost) => render(lost && el("p", "Connection lost. Reconnecting…"), connection));
startRouter((path) => !!templateOf(path), show);
// One after the other: both need server.js, and Safari lets a second import overtake its top-level await.
await show();
(await import("./tournament/usher.js")).usher();
