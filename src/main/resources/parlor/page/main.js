// Lists the page's screens, and starts it.
import { loadFailure } from "./components/notice.js";
import { render } from "./lib/html.js";

/**
 * The server lists the same addresses, in PageDoor.
 * @type {import("./app.js").Screens}
 */
const SCREENS = {
  "/": ["watchers", () => import("./screens/wall.js")],
  "/play": ["players", () => import("./screens/play.js")],
  "/join/{code}": ["players", () => import("./screens/join.js")],
  "/tables/{table}": ["watchers", () => import("./screens/table.js")],
  "/matches/{id}": ["watchers", () => import("./screens/replay.js")],
  "/history": ["watchers", () => import("./screens/history.js")],
  "/replay": ["watchers", () => import("./screens/record-file.js")],
  "/tournaments": ["watchers", () => import("./screens/tournaments.js")],
  "/tournaments/new": ["players", () => import("./screens/new-tournament.js")],
  "/tournaments/{id}": ["watchers", () => import("./screens/tournament.js")],
  "/tournaments/{id}/projector": ["watchers", () => import("./screens/projector.js")],
  "/ratings": ["watchers", () => import("./screens/leaderboard.js")],
  "/player": ["watchers", () => import("./screens/player.js")],
  "/sign-in": ["anyone", () => import("./screens/sign-in.js")],
  "/me": ["accounts", () => import("./screens/me.js")],
};

// Loading it asks the server about itself, which may fail.
import("./app.js").then(
  ({ start }) => start(SCREENS),
  (failure) => render(loadFailure(failure), /** @type {HTMLElement} */ (document.getElementById("view"))),
);
