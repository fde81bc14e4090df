// Choosing a game, the opponents and the settings, or taking a seek.
import { account } from "../account/identity.js";
import { nameFault, playerChoice } from "../account/player-choice.js";
import { boardOf } from "../boards/index.js";
import { checkbox, nameField, radios, selectField } from "../components/fields.js";
import { rulesInBrief } from "../components/rules.js";
import { samplePicture } from "../components/thumbnail.js";
import { el, h, range } from "../lib/html.js";
import { setTitle } from "../lib/router.js";
import { games, twoSeatGames } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { ActivityForm } from "../lobby/activity-form.js";
import { ownWaits } from "../lobby/activity.js";
import { AlertSettings } from "../lobby/alerts.js";
import { clockFields, clockTerms } from "../lobby/clock-fields.js";
import { challenge, waitForAnyone } from "../lobby/commands.js";
import { LobbyListing } from "../lobby/listing.js";
import { OpenSeeks, othersWaiting } from "../lobby/open-seeks.js";
import {
  ANYONE,
  FRIEND,
  OTHER_BOT,
  PLAYER,
  botField,
  houseBots,
  opponentRadios,
  playerField,
} from "../lobby/opponent-fields.js";
import { waitWords } from "../lobby/wording.js";
import { openTable } from "../table/table.js";
import { countWords } from "../tournament/wording.js";

/**
 * @typedef {object} Choices
 * @property {string} game
 * @property {string} opponent a house bot, or a kind from opponent-fields.js
 * @property {number} players
 * @property {number} friends
 * @property {number | null} seat null for any
 * @property {number | null} turnLimit
 * @property {string} clock
 * @property {number} bestOf
 * @property {boolean} isPrivate
 */

export const keepsState = true;

/** @type {Choices} */
const DEFAULT_CHOICES = {
  game: "connect4",
  opponent: "house/greedy",
  players: 0,
  friends: 1,
  seat: 0,
  turnLimit: null,
  clock: "",
  bestOf: 1,
  isPrivate: false,
};
/** @type {Record<string, string>} */
const VERBS = {
  [ANYONE]: "Wait for anyone",
  [FRIEND]: "Get an invite link",
  [PLAYER]: "Challenge",
  [OTHER_BOT]: "Challenge",
};

/**
 * @param {number} from
 * @param {number} to
 * @returns {[number, string][]}
 */
function numbers(from, to) {
  return range(to - from + 1).map((step) => [from + step, String(from + step)]);
}

/** @extends {ActivityForm<import("../lib/router.js").ScreenProps, Choices & {name: string, player: string, bot: string}>} */
export default class PlayScreen extends ActivityForm {
  state = {
    ...DEFAULT_CHOICES,
    ...readStored("choices", {}),
    name: readStored("name", ""),
    player: "",
    bot: "",
  };
  listing = new LobbyListing(() => this.forceUpdate());
  /** Drawn once, so that a request which is sent again is the same request. */
  eitherSeat = Math.round(Math.random());

  componentWillMount() {
    const { query } = this.props;
    const named = query.get("opponent");
    setTitle("Play");
    this.chooseGame(query.get("game") ?? this.state.game);
    if (named) {
      this.setState({ opponent: named.includes("/") ? OTHER_BOT : PLAYER, player: named, bot: named });
    }
    this.listing.poll();
  }

  componentWillUnmount() {
    super.componentWillUnmount();
    this.listing.stop();
  }

  /** @param {string} game */
  chooseGame = (game) => {
    this.setState({ game });
    if (twoSeatGames.some(({ id }) => id === game)) {
      this.listing.readBots(game);
    }
  };

  /** The choices, as far as the chosen game allows them. */
  allowed() {
    const { state } = this;
    const game = games.find(({ id }) => id === state.game) ?? games[0];
    const house = houseBots(game);
    const bots = this.listing.bots.get(game.id) ?? [];
    const kinds = [
      ANYONE,
      FRIEND,
      ...(twoSeatGames.includes(game) ? [PLAYER] : []),
      ...house,
      ...(bots.length ? [OTHER_BOT] : []),
    ];
    const defaultBot = house.includes(DEFAULT_CHOICES.opponent) ? DEFAULT_CHOICES.opponent : house[0];
    const opponent = kinds.includes(state.opponent) ? state.opponent : (defaultBot ?? FRIEND);
    const makesTable = opponent === FRIEND || house.includes(opponent);
    const players = makesTable ? Math.min(game.seats.max, Math.max(game.seats.min, state.players)) : 2;
    const friends = opponent !== FRIEND ? 0 : defaultBot ? Math.min(players - 1, state.friends) : players - 1;
    return {
      game,
      kinds,
      bots,
      bot: bots.find(({ name }) => name === state.bot) ?? bots[0],
      opponent,
      makesTable,
      players,
      friends,
      choosesSeat: players === 2 && !friends && opponent !== ANYONE,
      botForOtherSeats: friends ? defaultBot : opponent,
    };
  }

  /**
   * A name is remembered once the server has taken it.
   * @param {(name: string) => Promise<void>} ask
   */
  asGuest = async (ask) => {
    const { name } = this.state;
    await ask(name);
    writeStored("name", name);
  };

  /** @param {string} name */
  start = (name) => {
    const { state } = this;
    const { game, opponent, bot, makesTable, players, friends, botForOtherSeats, choosesSeat } =
      this.allowed();
    writeStored(
      "choices",
      Object.fromEntries(Object.entries(state).filter(([key]) => key in DEFAULT_CHOICES)),
    );
    const terms = { game: game.id, ...clockTerms(state) };
    if (opponent === ANYONE) {
      return waitForAnyone(terms, name);
    }
    const settings = { ...terms, private: state.isPrivate, best_of: state.bestOf };
    const seat = choosesSeat ? (state.seat ?? this.eitherSeat) : 0;
    if (!makesTable) {
      return challenge({ ...settings, seat, opponent: opponent === PLAYER ? state.player : bot.name }, name);
    }
    const seats = range(players).map((at) => (at <= friends ? FRIEND : botForOtherSeats));
    return openTable({ ...settings, seats: seat ? seats.reverse() : seats }, name);
  };

  render() {
    const { listing } = this;
    const open = othersWaiting(listing).length + listing.seeks.length;
    const showSeeks = () => document.getElementById("open-seeks")?.scrollIntoView();
    return el(
      "div.play.stack",
      el(
        "header.row",
        el("h1", "Play"),
        open > 0 && el("button.text-button", { onClick: showSeeks }, countWords(open, "open seek")),
      ),
      this.form(),
      h(OpenSeeks, { listing, asGuest: this.asGuest }),
    );
  }

  form() {
    const { game, kinds, bots, bot, opponent } = this.allowed();
    const { isPrivate, name, player, clock, turnLimit } = this.state;
    return el(
      "form.stack",
      this.submits(() => this.asGuest(this.start)),
      radios(
        "Game",
        games.map(({ id, title }) => [id, [samplePicture(id), el("span.name", title)]]),
        game.id,
        this.chooseGame,
        "games",
      ),
      el(
        "div.settings.card.stack",
        rulesInBrief(game.id),
        opponentRadios(kinds, opponent, (chosen) => this.setState({ opponent: chosen })),
        opponent === PLAYER &&
          playerField(this.listing.players, player, (typed) => this.setState({ player: typed })),
        opponent === OTHER_BOT && botField(bots, bot, (chosen) => this.setState({ bot: chosen })),
        playerChoice(),
        this.settings(),
        opponent === ANYONE
          ? el(
              "p.note",
              `You meet whoever waits for this game${clock || turnLimit ? " with the same time" : ""}, in a browser or over telnet.`,
              game.seats.min > 2 && ` It takes ${game.seats.min} players.`,
            )
          : checkbox("Private", "not on the wall or in the history", isPrivate, (on) =>
              this.setState({ isPrivate: on }),
            ),
        h(AlertSettings, {}),
      ),
      el(
        "div.start.stack",
        nameFault(this.failure, name),
        ownWaits().map((wait) =>
          el("p.waiting", { role: "status" }, `${waitWords(wait)}… You may look around: you will be called.`),
        ),
        el("button.button.primary.large", VERBS[opponent] ?? "Start"),
      ),
    );
  }

  settings() {
    const { game, opponent, makesTable, players, friends, botForOtherSeats, choosesSeat } = this.allowed();
    const { name, seat, bestOf } = this.state;
    const [first, second] = boardOf(game.id).sides ?? ["First", "Second"];
    return el(
      "div.fields",
      !account() && nameField(name, (typed) => this.setState({ name: typed })),
      makesTable &&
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
      clockFields(this.state, (chosen) => this.setState(chosen)),
      opponent !== ANYONE &&
        selectField(
          "Matches",
          [1, 3, 5, 7, 9].map((count) => [count, count > 1 ? `Best of ${count}` : "One"]),
          bestOf,
          (count) => this.setState({ bestOf: count }),
        ),
    );
  }
}
