// Setting a tournament up.
import { checkbox, faultLine, radios, textField } from "../components/fields.js";
import { messageOf, post } from "../lib/api.js";
import { Component, el } from "../lib/html.js";
import { go, setTitle } from "../lib/router.js";
import { twoSeatGames } from "../lib/server-info.js";
import { readStored } from "../lib/storage.js";
import { accounts, asAccount, storeOrganiserToken } from "../tournament/tokens.js";
import { FORMAT_TITLES, matchCountWords } from "../tournament/wording.js";

/**
 * @typedef {import("../tournament/tournament.js").Format} Format
 * @typedef {"expected" | "games" | "rounds" | "turnLimit"} NumberKey
 * @typedef {Record<NumberKey | "name" | "organiser" | "game" | "fault", string> & {format: Format, house: Record<string, string>, inviteOnly: boolean, rated: boolean, busy: boolean}} State
 */

const MAX_ENTRANTS = 256;
/** @type {Record<Format, string>} */
const FORMAT_DESCRIPTIONS = {
  "round-robin": "Everyone meets everyone.",
  swiss: "Each round pairs entrants of like score, and nobody drops out.",
  knockout: "Whoever loses a pairing is out.",
};

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class NewTournamentScreen extends Component {
  /** @type {State} */
  state = {
    name: "",
    organiser: accounts().at(0)?.name ?? readStored("name", ""),
    game: "connect4",
    format: "swiss",
    expected: "16",
    games: "2",
    rounds: "",
    turnLimit: "30",
    house: {},
    inviteOnly: false,
    rated: false,
    busy: false,
    fault: "",
  };

  componentDidMount() {
    setTitle("New tournament");
  }

  houseBots() {
    return twoSeatGames.find(({ id }) => id === this.state.game)?.house_bots ?? [];
  }

  /** @param {SubmitEvent} submit */
  create = async (submit) => {
    submit.preventDefault();
    const { name, organiser, game, format, games, rounds, turnLimit, house, inviteOnly, rated, busy } =
      this.state;
    const setup = {
      name,
      game,
      format,
      rounds: format === "swiss" && rounds ? Number(rounds) : null,
      games_per_pairing: Number(games),
      turn_limit: Number(turnLimit),
      house: this.houseBots().flatMap((bot) => Array(Number(house[bot] ?? 0)).fill(bot)),
      invite_only: inviteOnly,
      rated,
    };
    if (!busy) {
      this.setState({ busy: true, fault: "" });
      await asAccount(organiser, async (token) => {
        const { id } = await post("/api/tournaments", setup, token);
        storeOrganiserToken(id, token);
        go(`/tournaments/${id}`);
      }).catch((failure) => this.setState({ busy: false, fault: messageOf(failure) }));
    }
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
    const { name, organiser, game, format, house, inviteOnly, rated, fault } = this.state;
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
      { onSubmit: this.create },
      el("h1", "New tournament"),
      el(
        "div.settings.card.stack",
        el(
          "div.fields",
          textField("Tournament's name", name, (typed) => this.setState({ name: typed }), { required: true }),
          textField("Your name", organiser, (typed) => this.setState({ organiser: typed }), {
            required: true,
            autocomplete: "nickname",
          }),
        ),
        radios(
          "Game",
          twoSeatGames.map(({ id, title }) => [id, title]),
          game,
          (id) => this.setState({ game: id }),
        ),
        radios("Format", formats, format, (chosen) => this.setState({ format: chosen })),
        this.sizeFields(),
        el(
          "fieldset",
          el("legend", "House bots to enter"),
          el("div.fields", this.houseBots().map(houseField)),
        ),
        checkbox("By invitation", "not listed, and only the link lets people join", inviteOnly, (on) =>
          this.setState({ inviteOnly: on }),
        ),
        checkbox("Rated", "matches between accounts and registered bots move their ratings", rated, (on) =>
          this.setState({ rated: on }),
        ),
        faultLine(fault),
        el("button.button.primary.large", "Create"),
        el(
          "p.note",
          "Your name becomes an account. This browser keeps its token, and so runs the tournament.",
        ),
      ),
    );
  }

  sizeFields() {
    const { format, expected, games, rounds } = this.state;
    const entrants = Math.floor(Number(expected));
    const isValid = entrants > 1 && entrants <= MAX_ENTRANTS && Number(games) > 0;
    return [
      el(
        "div.fields",
        this.numberField("Entrants you expect", "expected", { min: 2, max: MAX_ENTRANTS }),
        this.numberField("Matches a pairing", "games", { max: 99, required: true }),
        format === "swiss" &&
          this.numberField("Rounds", "rounds", { max: MAX_ENTRANTS - 1, placeholder: "As needed" }),
        this.numberField("Seconds a turn", "turnLimit", { max: 86400, required: true }),
      ),
      el(
        "output.workload",
        FORMAT_DESCRIPTIONS[format],
        " ",
        isValid && el("strong", matchCountWords(format, entrants, Number(games), Number(rounds))),
      ),
    ];
  }
}
