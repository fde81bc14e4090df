// What surrounds every section: the navigation, the server's warnings and the last action's outcome.
import { loading } from "../components/notice.js";
import { Component, classes, createRef, el, h } from "../lib/html.js";
import { masthead } from "./components/layout.js";
import { onOutcome } from "./lib/actions.js";
import { Monitor } from "./lib/monitor.js";
import { POLL_MS, keepFresh } from "./lib/refresh.js";
import { routeTo } from "./lib/route.js";
import { signOut } from "./lib/session.js";
import { Addresses } from "./sections/addresses.js";
import { Drain } from "./sections/drain.js";
import { Health } from "./sections/health.js";
import { HiddenNames } from "./sections/hidden-names.js";
import { Matches } from "./sections/matches.js";
import { Members } from "./sections/members.js";
import { RosterImport } from "./sections/roster-import.js";
import { Tournaments } from "./sections/tournaments.js";

/**
 * @typedef {import("./lib/route.js").Route} Route
 * @typedef {import("./lib/roster.js").Imported} Imported
 *
 * @typedef {object} SectionProps
 * @property {string} subject
 * @property {import("./lib/monitor.js").Health} health
 * @property {import("./lib/monitor.js").Status} status
 * @property {import("./lib/monitor.js").Sample[]} samples
 * @property {Imported | null} imported the last import, which outlasts a look at another section
 * @property {(imported: Imported | null) => void} onImported
 */

/** @type {{id: string, title: string, view: import("../vendor/preact/preact.module.js").ComponentType<SectionProps>}[]} */
const SECTIONS = [
  { id: "health", title: "Health", view: Health },
  { id: "members", title: "Members", view: Members },
  { id: "import", title: "Import", view: RosterImport },
  { id: "matches", title: "Matches", view: Matches },
  { id: "tournaments", title: "Tournaments", view: Tournaments },
  { id: "addresses", title: "Addresses", view: Addresses },
  { id: "hidden", title: "Hidden names", view: HiddenNames },
  { id: "drain", title: "Shut down", view: Drain },
];

/** @param {Monitor} monitor */
function serverWarning({ fault, health, status }) {
  if (fault) {
    return status?.draining
      ? `${fault} It was shutting down, so it has most likely stopped.`
      : `${fault} What is shown may be out of date. The console keeps trying.`;
  }
  if (health && !health.healthy) {
    return "The server cannot save anything, so moves and changes fail. Its disk may be full; its log has the cause.";
  }
  return status?.draining && "The server is shutting down: no new match starts.";
}

/** @extends {Component<Route, {outcome: import("./lib/actions.js").Outcome | null, imported: Imported | null}>} */
export class Frame extends Component {
  /** @type {Component<Route, any>["state"]} */
  state = { outcome: null, imported: null };
  monitor = new Monitor();
  main = createRef();
  /** @type {(() => void)[]} */
  stops = [];

  componentDidMount() {
    this.stops = [
      keepFresh(() => this.monitor.read().then(() => this.forceUpdate()), POLL_MS),
      onOutcome((outcome) => this.setState({ outcome })),
    ];
  }

  /** @param {Route} before */
  componentDidUpdate(before) {
    if (before.section !== this.props.section || before.subject !== this.props.subject) {
      this.setState({ outcome: null });
      scrollTo(0, 0);
      this.main.current.focus({ preventScroll: true });
    }
  }

  componentWillUnmount() {
    this.stops.forEach((stop) => stop());
  }

  /** @param {Imported | null} imported */
  onImported = (imported) => this.setState({ imported });

  outcome() {
    const { outcome } = this.state;
    return el(
      "div.outcome-bar",
      { role: "status" },
      outcome &&
        el(
          "div.card",
          { class: classes({ failed: outcome.failed }) },
          el("p", outcome.text),
          el("button.button", { onClick: () => this.setState({ outcome: null }) }, "Close"),
        ),
    );
  }

  render() {
    const shown = SECTIONS.find(({ id }) => id === this.props.section) ?? SECTIONS[0];
    const { health, status, samples } = this.monitor;
    const { subject } = this.props;
    const { imported } = this.state;
    const warning = serverWarning(this.monitor);
    document.title = `${shown.title} · Parlor console`;
    return [
      masthead(
        el(
          "nav",
          { "aria-label": "Sections" },
          SECTIONS.map(({ id, title }) =>
            el("a", { href: routeTo(id), "aria-current": id === shown.id ? "page" : undefined }, title),
          ),
        ),
        el("button.button", { onClick: signOut }, "Sign out"),
      ),
      el(
        "main",
        { ref: this.main, tabIndex: -1 },
        el("div.server-warning", { role: "alert" }, warning && el("p.warning", warning)),
        el(
          "div.stack",
          health && status
            ? h(shown.view, { subject, health, status, samples, imported, onImported: this.onImported })
            : loading(),
        ),
      ),
      this.outcome(),
    ];
  }
}
