// Every public table, live.
import { account } from "../account/identity.js";
import { checkSession, profile } from "../account/session.js";
import { CopyField } from "../components/copy-field.js";
import { gameFilter } from "../components/fields.js";
import { Thumbnail } from "../components/thumbnail.js";
import { VirtualGrid } from "../components/virtual-grid.js";
import { withQuery } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { replaceAddress, setTitle } from "../lib/router.js";
import { site, titleOf } from "../lib/server-info.js";
import { isOwnSeat, openWith } from "../table/held-seats.js";
import { Overview } from "../table/overview.js";
import { tableTokens } from "../table/tokens.js";

const MAX_UNFINISHED_LINKS = 3;
/** Each takes a request. */
const MAX_GUEST_SEATS_READ = 10;

/**
 * A shell takes the brackets of an IPv6 address for a pattern.
 * @param {string} address
 */
function shellWord(address) {
  return /^[\w:/.%-]+$/.test(address) ? address : `'${address.replaceAll("'", "%27")}'`;
}

function guestSeats() {
  return tableTokens().filter(({ playing, owner }) => playing && !owner);
}

/** Those that the account took as a guest, which its profile does not list. */
async function accountsGuestSeats() {
  return (await openWith(guestSeats().slice(0, MAX_GUEST_SEATS_READ))).filter(isOwnSeat);
}

/**
 * The game of each table at which this tab has a seat, on any of its account's devices.
 * @param {import("../table/tokens.js").TableToken[]} asGuest
 */
function unfinishedTables(asGuest) {
  const stored = asGuest.map(({ table, playing = "" }) => ({ table, game: playing }));
  return new Map([...(profile?.matches ?? []), ...stored].map(({ table, game }) => [table, game]));
}

/** @extends {Component<import("../lib/router.js").ScreenProps, {game: string}>} */
export default class WallScreen extends Component {
  state = { game: this.props.query.get("game") ?? "" };
  overview = new Overview();
  isWide = matchMedia("(min-width: 52rem)").matches;
  unfinished = unfinishedTables(account() ? [] : guestSeats());
  stop = () => {};

  componentDidMount() {
    setTitle();
    if (account()) {
      Promise.all([accountsGuestSeats().catch(() => []), checkSession()]).then(([asGuest]) => {
        this.unfinished = unfinishedTables(asGuest);
        this.forceUpdate();
      });
    }
    this.stop = this.overview.start(() => this.forceUpdate());
  }

  componentWillUnmount() {
    this.stop();
  }

  /** @param {string} game */
  filter = (game) => {
    this.setState({ game });
    replaceAddress(withQuery("/", { game }));
  };

  render() {
    const { game } = this.state;
    /** @param {string} id */
    const widgetsOf = (id) =>
      id ? this.overview.widgets.filter((widget) => widget.game === id) : this.overview.widgets;
    const shown = widgetsOf(game);
    return [
      this.welcome(),
      el(
        "div.wall-filter",
        gameFilter(game, this.filter, (id) => widgetsOf(id).length),
      ),
      shown.length
        ? h(VirtualGrid, {
            count: shown.length,
            card: (index) => h(Thumbnail, { key: shown[index].table, widget: shown[index] }),
          })
        : el(
            "p.empty.belated",
            `Nobody is playing ${game ? titleOf(game) : "in public"} right now. `,
            el("a", { href: withQuery("/play", { game }) }, "Start a match"),
          ),
    ];
  }

  welcome() {
    const base = site.base_url;
    const unfinishedLinks = [...this.unfinished]
      .slice(0, MAX_UNFINISHED_LINKS)
      .map(([table, game]) => el("a.button", { href: `/tables/${table}` }, `Back to your ${titleOf(game)}`));
    return el(
      "div.welcome",
      el(
        "div.stack",
        el("h1", "Pull up a chair."),
        el(
          "p.lead",
          "Watch any table, or play a friend or a bot.",
          !site.members_only && " No\u00a0sign\u2011up.",
        ),
        el(
          "div.row",
          el("a.button.primary.large", { href: withQuery("/play", { game: this.state.game }) }, "Play"),
          unfinishedLinks,
        ),
      ),
      el(
        "details.commands",
        { open: this.isWide },
        el("summary", "For terminals and bots"),
        el(
          "div.stack",
          h(CopyField, {
            label: "Play from a terminal",
            text: `telnet ${new URL(base).hostname.replace(/[[\]]/g, "")} ${site.telnet_port}`,
          }),
          site.members_only
            ? el(
                "p.note",
                "Telnet asks for a code, and a bot for a token. ",
                el("a", { href: "/me" }, "Your account"),
                " has both.",
              )
            : h(CopyField, {
                label: "Run a starter bot, then make it yours",
                text: `curl -fO ${shellWord(`${base}/bot.py`)} && PARLOR_URL=${shellWord(base)} python3 bot.py connect4`,
              }),
        ),
      ),
    );
  }
}
