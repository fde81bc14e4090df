// Choosing a game, the opponents and the settings.
import { account } from "../account/identity.js";
import { nameFault, playerChoice } from "../account/player-choice.js";
import { boardOf } from "../boards/index.js";
import { checkbox, nameField, radios, selectField } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { samplePicture } from "../components/thumbnail.js";
import { el, range } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { games } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { openTable } from "../table/table.js";

/**
 * @typedef {object} Choices
 * @property {string} game
 * @property {string} opponent a house bot, or `open` for friends
 * @property {number} players
 * @property {number} friends
 * @property {number | null} seat null for any
 * @property {number | null} turnLimit
 * @property {number} bestOf
 * @property {boolean} isPrivate
 */

export const keepsState = true;

const FRIEND = "open";
/** @type {Choices} */
const DEFAULT_CHOICES = {
  game: "connect4",
  opponent: "house/greedy",
  players: 0,
  friends: 1,
  seat: 0,
  turnLimit: null,
  bestOf: 1,
  isPrivate: false,
};
/** @type {[number | null, string][]} */
const TURN_LIMITS = [
  [null, "None"],
  [10, "10 seconds"],
  [30, "30 seconds"],
  [60, "1 minute"],
  [300, "5 minutes"],
];
const LEVELS = new Map([
  ["house/random", "Easy bot"],
  ["house/greedy", "Medium bot"],
  ["house/strong", "Hard bot"],
]);

/**
 * @param {number} from
 * @param {number} to
 * @returns {[number, string][]}
 */
function numbers(from, to) {
  return range(to - from + 1).map((step) => [from + step, String(from + step)]);
}

/** @extends {RequestForm<import("../lib/router.js").ScreenProps, Choices & {name: string}>} */
export default class PlayScreen extends RequestForm {
  state = {
    ...DEFAULT_CHOICES,
    ...readStored("choices", {}),
    name: readStored("name", ""),
  };

  componentWillMount() {
    setTitle("Play");
    this.setState({ game: this.props.query.get("game") ?? this.state.game });
  }

  /** The choices, as far as the chosen game allows them. */
  allowed() {
    const { state } = this;
    const game = games.find(({ id }) => id === state.game) ?? games[0];
    const bots = [...game.house_bots].sort(
      (one, other) => [...LEVELS.keys()].indexOf(one) - [...LEVELS.keys()].indexOf(other),
    );
    const defaultBot = bots.includes(DEFAULT_CHOICES.opponent) ? DEFAULT_CHOICES.opponent : bots[0];
    const opponent = [FRIEND, ...bots].includes(state.opponent) ? state.opponent : (defaultBot ?? FRIEND);
    const players = Math.min(game.seats.max, Math.max(game.seats.min, state.players));
    const friends = opponent !== FRIEND ? 0 : defaultBot ? Math.min(players - 1, state.friends) : players - 1;
    const choosesSeat = players === 2 && !friends;
    return {
      game,
      bots,
      opponent,
      players,
      friends,
      choosesSeat,
      botForOtherSeats: friends ? defaultBot : opponent,
    };
  }

  start = async () => {
    const { name, ...choices } = this.state;
    const { game, players, friends, botForOtherSeats, choosesSeat } = this.allowed();
    const seats = range(players).map((seat) => (seat <= friends ? FRIEND : botForOtherSeats));
    if (choosesSeat && (choices.seat ?? Math.round(Math.random()))) {
      seats.reverse();
    }
    writeStored("name", name);
    writeStored("choices", choices);
    await openTable(
      {
        game: game.id,
        seats,
        private: choices.isPrivate,
        best_of: choices.bestOf,
        turn_limit: choices.turnLimit,
      },
      name,
    );
  };

  render() {
    const { game, bots, opponent } = this.allowed();
    const { isPrivate, name } = this.state;
    /** @type {[string, import("../lib/html.js").Content][]} */
    const opponents = bots.map((bot) => [bot, LEVELS.has(bot) && bots.length > 1 ? LEVELS.get(bot) : bot]);
    return el(
      "form.play.stack",
      this.submits(this.start),
      el("h1", "Play"),
      radios(
        "Game",
        games.map(({ id, title }) => [id, [samplePicture(id), el("span.name", title)]]),
        game.id,
        (id) => this.setState({ game: id }),
        "games",
      ),
      el(
        "div.settings.card.stack",
        boardOf(game.id).rules && el("p", boardOf(game.id).rules),
        radios("Opponent", [[FRIEND, "A friend"], ...opponents], opponent, (chosen) =>
          this.setState({ opponent: chosen }),
        ),
        playerChoice(),
        this.settings(),
        checkbox("Private", "not on the wall or in the history", isPrivate, (on) =>
          this.setState({ isPrivate: on }),
        ),
        nameFault(this.failure, name),
        el("button.button.primary.large.start", opponent === FRIEND ? "Get an invite link" : "Start"),
      ),
    );
  }

  settings() {
    const { game, players, friends, botForOtherSeats, choosesSeat } = this.allowed();
    const { name, seat, turnLimit, bestOf } = this.state;
    const [first, second] = boardOf(game.id).sides ?? ["First", "Second"];
    return el(
      "div.fields",
      !account() && nameField(name, (typed) => this.setState({ name: typed })),
      game.seats.min < game.seats.max &&
        selectField("Players", numbers(game.seats.min, game.seats.max), players, (count) =>
          this.setState({ players: count }),
        ),
      friends > 0 &&
        players > 2 &&
        botForOtherSeats &&
        selectField("Friends (others are bots)", numbers(1, players - 1), friends, (count) =>
          this.setState({ friends: count }),
        ),
      choosesSeat &&
        selectField(
          "You play",
          [
            [0, first],
            [1, second],
            [null, "Either"],
          ],
          seat,
          (chosen) => this.setState({ seat: chosen }),
        ),
      selectField("Turn limit", TURN_LIMITS, turnLimit, (seconds) => this.setState({ turnLimit: seconds })),
      selectField(
        "Matches",
        [1, 3, 5, 7, 9].map((count) => [count, count > 1 ? `Best of ${count}` : "One"]),
        bestOf,
        (count) => this.setState({ bestOf: count }),
      ),
    );
  }
}
