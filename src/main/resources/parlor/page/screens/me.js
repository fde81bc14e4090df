// The account of whoever is signed in: what they are playing, their bots and their devices.
import { Devices } from "../account/devices.js";
import { account } from "../account/identity.js";
import { profile, refreshProfile } from "../account/session.js";
import { AccountDeletion, PasswordSetting, isOnlyWayIn, signOutButton } from "../account/settings.js";
import { OwnBots } from "../bot/own-bots.js";
import { faultLine } from "../components/fields.js";
import { ratingLinks } from "../components/rating.js";
import { followUpload } from "../hosting/upload.js";
import { messageOf, withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { tournamentList } from "../tournament/list.js";

/** @typedef {import("../account/session.js").Profile} Profile */

const POLL_MS = 5000;

/** @param {import("../account/session.js").LiveMatch} match */
function liveMatch({ table, game, state, seats, your_turn: yourTurn }) {
  return el(
    "li",
    el(
      "a",
      { href: `/tables/${table}` },
      el("span.note.name", titleOf(game)),
      el("span.versus.name", seats.flatMap(({ name }) => name || []).join(" – ")),
      yourTurn
        ? el("strong.outcome", "Your turn")
        : el("span.outcome.note", state === "waiting" ? "Waiting for players" : "Their turn"),
    ),
  );
}

/** @param {Profile} shown */
function activity({ name, matches, tournaments, ratings, may_play: mayPlay }) {
  return [
    el("h2", "Live matches"),
    matches.length
      ? el("ul.matches.card", matches.map(liveMatch))
      : el("p.note", "None just now. ", mayPlay && el("a", { href: "/play" }, "Start a match")),
    el("h2", "Your tournaments"),
    tournaments.length
      ? el("div.tournament-list", tournamentList(tournaments))
      : el("p.note", "None yet. ", el("a", { href: "/tournaments" }, "Find one")),
    el("h2", "Your ratings"),
    el(
      "p.row",
      ratings.length ? ratingLinks(ratings) : el("span.note", "None yet: they come from rated tournaments."),
      el("a", { href: withQuery("/history", { player: name }) }, "Your finished matches"),
    ),
  ];
}

/** @extends {Component<import("../lib/router.js").ScreenProps, {fault: string}>} */
export default class MeScreen extends Component {
  state = { fault: "" };
  poll = 0;

  componentDidMount() {
    setTitle(account()?.name);
    this.load();
    followUpload(() => this.forceUpdate());
    this.poll = setInterval(() => document.hidden || this.load(), POLL_MS);
  }

  componentWillUnmount() {
    clearInterval(this.poll);
  }

  load = async () => this.setState({ fault: await refreshProfile().then(() => "", messageOf) });

  render() {
    const own = account();
    const standing = [profile?.role === "organiser" && "Organiser", profile?.group, profile?.email];
    return (
      own &&
      el(
        "div.history.stack.account",
        el(
          "header.titled",
          el("div", el("h1", el("bdi", own.name)), el("p.note", standing.filter(Boolean).join(" · "))),
          el("div.row", el("a.button", { href: "/sign-in" }, "Not you?"), signOutButton(own, profile)),
        ),
        faultLine(this.state.fault),
        profile && [...this.details(profile), h(AccountDeletion, { own })],
      )
    );
  }

  /** @param {Profile} shown */
  details(shown) {
    const onChange = this.load;
    return [
      !shown.may_play &&
        el(
          "p.warning",
          "This server is for its members, and you are none yet. Ask whoever runs it to add you.",
        ),
      isOnlyWayIn(shown) &&
        el(
          "p.warning",
          "This browser is your only way in. Set a password or add a device before you sign out.",
        ),
      activity(shown),
      el(
        "div.panels",
        h(PasswordSetting, { profile: shown, onChange }),
        h(Devices, { devices: shown.devices, onChange }),
      ),
      shown.may_play && h(OwnBots, { bots: shown.bots, onChange }),
    ];
  }
}
