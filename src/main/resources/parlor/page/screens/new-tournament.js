// Setting a tournament up.
import { account } from "../account/identity.js";
import { nameFault } from "../account/player-choice.js";
import { mayOrganise, signUp } from "../account/session.js";
import { checkbox, radios, selectField, textField } from "../components/fields.js";
import { Notice } from "../components/notice.js";
import { RequestForm } from "../components/request-form.js";
import { ifAnswerLost, post } from "../lib/api.js";
import { el, h, range } from "../lib/html.js";
import { go, setTitle } from "../lib/router.js";
import { games as allGames } from "../lib/server-info.js";
import { readStored } from "../lib/storage.js";
import { loadGroups } from "../organiser/groups.js";
import { FORMAT_TITLES, matchCountWords } from "../tournament/wording.js";

/**
 * @typedef {import("../tournament/tournament.js").Format} Format
 * @typedef {"expected" | "games" | "rounds" | "turnLimit" | "opening"} NumberKey
 * @typedef {Record<NumberKey | "name" | "organiser" | "game" | "group", string> & {format: Format, seats: number, house: Record<string, string>, inviteOnly: boolean, rated: boolean, groups: string[]}} State
 */

export const keepsState = true;

const MAX_ENTRANTS = 256;
/** @type {Record<Format, string>} */
const FORMAT_DESCRIPTIONS = {
  "round-robin": "Everyone meets everyone.",
  swiss: "Each round brings entrants of like score together, and nobody drops out.",
  knockout: "Only the best of each table go on.",
};

/** @param {State} state */
function usualGames({ format, seats }) {
  return format === "round-robin" && seats > 2 ? 1 : seats;
}

/** @param {State} state */
function takesRounds({ format, seats }) {
  return format === "swiss" || (format === "round-robin" && seats > 2);
}

/** @extends {RequestForm<import("../lib/router.js").ScreenProps, State>} */
export default class NewTournamentScreen extends RequestForm {
  /** @type {State} */
  state = {
    name: "",
    organiser: readStored("name", ""),
    game: "connect4",
    format: "swiss",
    seats: 2,
    expected: "16",
    games: "2",
    rounds: "",
    turnLimit: "30",
    opening: "0",
    house: {},
    inviteOnly: false,
    rated: false,
    group: "",
    groups: [],
  };

  componentDidMount() {
    setTitle("New tournament");
    this.send(async () => this.setState({ groups: await loadGroups() }));
  }

  /** @param {string} wanted */
  game(wanted = this.state.game) {
    return allGames.find(({ id }) => id === wanted);
  }

  /**
   * The matches of a table follow the other choices, unless another number was typed.
   * @param {Partial<Pick<State, "game" | "format" | "seats">>} choice
   */
  choose(choice) {
    const next = { ...this.state, ...choice };
    const isUsual = Number(next.games) === usualGames(this.state);
    this.setState({ ...choice, games: isUsual ? String(usualGames(next)) : next.games });
  }

  houseBots() {
    return this.game()?.house_bots ?? [];
  }

  create = async () => {
    const { name, organiser, game, format, games, rounds, turnLimit, house, inviteOnly, rated, group } =
      this.state;
    const setup = {
      name,
      game,
      format,
      seats: this.state.seats,
      rounds: takesRounds(this.state) && rounds ? Number(rounds) : null,
      games_per_pairing: Number(games),
      turn_limit: Number(turnLimit),
      opening: Number(this.state.opening),
      house: this.houseBots().flatMap((bot) => Array(Number(house[bot] ?? 0)).fill(bot)),
      invite_only: inviteOnly,
      rated,
      group: group || undefined,
    };
    if (!account()) {
      await signUp(organiser);
    }
    const { id } = await post("/api/tournaments", setup).catch(
      ifAnswerLost("Look in the list under Tournaments before you create it again."),
    );
    go(`/tournaments/${id}`);
  };

  /**
   * @param {string} label
   * @param {NumberKey} key
   * @param {Record<string, unknown>} limits
   */
  numberField(label, key, limits) {
    return textField(label, this.state[key], (typed) => this.setState({ ...this.state, [key]: typed }), {
      type: "number",
      min: 1,
      ...limits,
    });
  }

  render() {
    const { name, organiser, game, format, house, inviteOnly, rated, group, groups } = this.state;
    if (!mayOrganise()) {
      return h(
        Notice,
        {
          title: "For organisers",
          text: "On this server only organisers make tournaments. Ask whoever runs it.",
        },
        el("a.button.primary", { href: "/tournaments" }, "Tournaments"),
      );
    }
    const formats = /** @type {[Format, string][]} */ (Object.entries(FORMAT_TITLES));
    /** @param {string} bot */
    const houseField = (bot) =>
      textField(bot, house[bot] ?? "0", (typed) => this.setState({ house: { ...house, [bot]: typed } }), {
        type: "number",
        min: 0,
        max: MAX_ENTRANTS,
      });
    return el(
      "form.play.stack",
      this.submits(this.create),
      el("h1", "New tournament"),
      el(
        "div.settings.card.stack",
        el(
          "div.fields",
          textField("Tournament's name", name, (typed) => this.setState({ name: typed }), { required: true }),
          groups.length > 0 &&
            selectField(
              "For",
              ["", ...groups].map((one) => [one, one ? `Group ${one}` : "Anyone"]),
              group,
              (chosen) => this.setState({ group: chosen }),
            ),
          !account() &&
            textField("Your name", organiser, (typed) => this.setState({ organiser: typed }), {
              required: true,
              autocomplete: "nickname",
            }),
        ),
        radios(
          "Game",
          allGames.map(({ id, title }) => [id, title]),
          game,
          (id) => this.choose({ game: id, seats: this.game(id)?.seats.min }),
        ),
        this.seatsField(),
        radios("Format", formats, format, (chosen) => this.choose({ format: chosen })),
        this.sizeFields(),
        this.openingField(),
        el(
          "fieldset",
          el("legend", "House bots to enter"),
          el("div.fields", this.houseBots().map(houseField)),
        ),
        checkbox(
          "By invitation",
          "not listed, and only the link or the code lets people join",
          inviteOnly,
          (on) => this.setState({ inviteOnly: on }),
        ),
        checkbox("Rated", "matches between accounts and registered bots move their ratings", rated, (on) =>
          this.setState({ rated: on }),
        ),
        nameFault(this.failure, organiser),
        el("button.button.primary.large", "Create"),
        el(
          "p.note",
          account()
            ? "You can run it from any device on which you are signed in."
            : [
                "Your name becomes an account, which runs the tournament. ",
                el("a", { href: "/sign-in" }, "I have an account"),
              ],
        ),
      ),
    );
  }

  seatsField() {
    const { min = 2, max = 2 } = this.game()?.seats ?? {};
    return (
      max > 2 &&
      radios(
        "Seats at a table",
        range(max - min + 1).map((more) => [min + more, String(min + more)]),
        this.state.seats,
        (seats) => this.choose({ seats }),
      )
    );
  }

  openingField() {
    return el(
      "div.opening",
      this.numberField("Random opening moves", "opening", {
        min: 0,
        max: 100,
        "aria-describedby": "opening-note",
      }),
      el(
        "p.note",
        { id: "opening-note" },
        "They keep bots from playing the same match again. One match in each seat shares them, and a game that begins with dice has none.",
      ),
    );
  }

  sizeFields() {
    const { format, seats, expected, games, rounds } = this.state;
    const entrants = Math.floor(Number(expected));
    const isValid = entrants > 1 && entrants <= MAX_ENTRANTS && Number(games) > 0;
    return [
      el(
        "div.fields",
        this.numberField("Entrants you expect", "expected", { min: 2, max: MAX_ENTRANTS }),
        this.numberField(seats > 2 ? "Matches a table" : "Matches a pairing", "games", {
          max: 99,
          required: true,
        }),
        takesRounds(this.state) &&
          this.numberField("Rounds", "rounds", { max: MAX_ENTRANTS - 1, placeholder: "As needed" }),
        this.numberField("Seconds a turn", "turnLimit", { max: 86400, required: true }),
      ),
      el(
        "output.workload",
        FORMAT_DESCRIPTIONS[format],
        " ",
        isValid &&
          el(
            "strong",
            matchCountWords({ format, entrants, seats, games: Number(games), askedRounds: Number(rounds) }),
          ),
      ),
    ];
  }
}
