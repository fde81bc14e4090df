// Shows the screen that belongs to the address and to who this tab is.
import { setDestination } from "./account/destination.js";
import { account } from "./account/identity.js";
import { showIdentity } from "./account/masthead.js";
import { checkSession, mayPlay, profile, startSession } from "./account/session.js";
import { loadFailure } from "./components/notice.js";
import { watchPrograms } from "./components/program-errors.js";
import { el, h, render } from "./lib/html.js";
import { moveLinkTokenToTab, queryWithLinkToken } from "./lib/link-token.js";
import { withPathPrefix } from "./lib/path-prefix.js";
import { currentPath, pathParams, startRouter } from "./lib/router.js";
import { site } from "./lib/server-info.js";
import { onConnectionChange, setStreamViewer } from "./lib/stream.js";
import { ActivityBar } from "./lobby/activity-bar.js";
import { startActivity, syncActivity } from "./lobby/activity.js";
import { startAlerts } from "./lobby/alerts.js";
import { startCalls } from "./lobby/calls.js";

/**
 * @typedef {object} ScreenModule
 * @property {import("./lib/html.js").Screen} default
 * @property {boolean} [keepsState] whether it is only drawn again, and not begun anew, when the tab changes hands
 * @property {(params: Record<string, string>) => string | undefined} [linkToken] a token that opens it to anyone
 *
 * @typedef {"anyone" | "watchers" | "players" | "accounts"} Audience
 * @typedef {Record<string, [Audience, () => Promise<ScreenModule>]>} Screens by the template of their address
 */

const main = /** @type {HTMLElement} */ (document.getElementById("view"));
const connection = /** @type {HTMLElement} */ (document.getElementById("connection"));
/** @type {Screens} */
let screens = {};
let arrivals = 0;
let showings = 0;

/** @param {string} path */
function templateOf(path) {
  return Object.keys(screens).find((template) => pathParams(template, path));
}

/** @param {Audience} audience */
function admits(audience) {
  return {
    anyone: true,
    watchers: site.strangers_watch || mayPlay(),
    players: mayPlay(),
    accounts: !!account(),
  }[audience];
}

/** The screen for the address, or the one to sign in on, and the token for its stream. */
async function chooseScreen() {
  const path = currentPath();
  const template = templateOf(path) ?? "/";
  const params = pathParams(template, path) ?? {};
  const query = queryWithLinkToken();
  const [audience, load] = screens[template];
  // Without a profile there is no telling what the account may do, or whether its token still works.
  const [wanted] = await Promise.all([load(), profile ? void checkSession() : checkSession()]);
  const linkToken = wanted.linkToken?.(params);
  const module = linkToken || admits(audience) ? wanted : await screens["/sign-in"][1]();
  const viewer = account()?.token ?? "";
  const key = `${arrivals} ${module.keepsState ? "" : viewer}`;
  return {
    shown: h(module.default, { params, query, viewer, key }),
    token: linkToken ?? viewer,
  };
}

async function show() {
  const showing = ++showings;
  const { shown, token } = await chooseScreen().catch((failure) => ({
    shown: loadFailure(failure),
    token: "",
  }));
  if (showing === showings) {
    setStreamViewer(token, !site.strangers_watch);
    showIdentity();
    render(shown, main);
    syncActivity();
    const section = withPathPrefix(`/${currentPath().split("/")[1]}`);
    for (const link of document.querySelectorAll(".masthead a:not(.wordmark)")) {
      link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
    }
    if (arrivals > 1 && !main.contains(document.activeElement)) {
      main.focus({ preventScroll: true });
    }
  }
}

function arrive() {
  arrivals++;
  moveLinkTokenToTab();
  if (currentPath() !== "/sign-in") {
    setDestination(currentPath() + location.search);
  }
  return show();
}

/** @param {Screens} all */
export async function start(all) {
  screens = all;
  onConnectionChange((lost, refusal) => {
    render(lost && el("p.belated", refusal ?? "Connection lost. Reconnecting…"), connection);
    if (lost) {
      // A device that is signed out loses its streams.
      checkSession();
    }
  });
  watchPrograms(/** @type {HTMLElement} */ (document.getElementById("program-errors")));
  startSession(show);
  await startRouter((path) => !!templateOf(path), arrive);
  render(h(ActivityBar, {}), /** @type {HTMLElement} */ (document.getElementById("activity")));
  startCalls();
  startAlerts();
  startActivity();
}
