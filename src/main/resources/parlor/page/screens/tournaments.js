// The tournaments that this tab may see, and the way into one by its code.
import { mayOrganise, refreshProfile } from "../account/session.js";
import { faultLine, textField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { get, messageOf, withQuery } from "../lib/api.js";
import { el } from "../lib/html.js";
import { go, replaceAddress, setTitle } from "../lib/router.js";
import { finalSheets, loadGroups } from "../organiser/groups.js";
import { tournamentList } from "../tournament/list.js";

/**
 * @typedef {import("../tournament/tournament.js").TournamentListing} TournamentListing
 * @typedef {{listed: TournamentListing[] | null, own: TournamentListing[], groups: string[], code: string, listFault: string}} State
 */

const POLL_MS = 5000;

/** @extends {RequestForm<import("../lib/router.js").ScreenProps, State>} */
export default class TournamentsScreen extends RequestForm {
  /** @type {State} */
  state = { listed: null, own: [], groups: [], code: this.props.query.get("code") ?? "", listFault: "" };
  poll = 0;

  componentDidMount() {
    setTitle("Tournaments");
    this.load();
    if (this.state.code) {
      // Or going back from the tournament would lead to it again.
      replaceAddress("/tournaments");
      this.send(this.find);
    }
    this.poll = setInterval(() => document.hidden || this.load(), POLL_MS);
  }

  componentWillUnmount() {
    clearInterval(this.poll);
  }

  load() {
    Promise.all([get("/api/tournaments"), refreshProfile(), loadGroups()]).then(
      ([listed, profile, groups]) =>
        this.setState({ listed, own: profile?.tournaments ?? [], groups, listFault: "" }),
      (failure) => this.setState({ listFault: messageOf(failure) }),
    );
  }

  find = async () => {
    const { id, code } = await get(
      `/api/join/${encodeURIComponent(this.state.code.replace(/[\s.]/g, "") || "-")}`,
    );
    go(withQuery(`/tournaments/${id}`, { code }));
  };

  render() {
    const { listed, own, groups, code, listFault } = this.state;
    const others = listed?.filter(({ id }) => !own.some((one) => one.id === id)) ?? [];
    return el(
      "div.history.tournament-list.stack",
      el(
        "header.titled",
        el("h1", "Tournaments"),
        mayOrganise() && el("a.button.primary", { href: "/tournaments/new" }, "New tournament"),
      ),
      el(
        "form.search",
        this.submits(this.find),
        textField("Join code", code, (typed) => this.setState({ code: typed }), {
          required: true,
          autocomplete: "off",
          autocapitalize: "characters",
          spellcheck: false,
          enterKeyHint: "go",
        }),
        el("button.button", "Find"),
      ),
      faultLine(this.fault || listFault),
      own.length > 0 && [el("h2", "Yours"), tournamentList(own), others.length > 0 && el("h2", "Others")],
      others.length > 0 && tournamentList(others),
      listed?.length === 0 &&
        !own.length &&
        el("p.empty", "No tournaments yet.", mayOrganise() && " Make one for a class, a club or a few bots."),
      finalSheets(groups),
    );
  }
}
