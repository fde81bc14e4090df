// For a computer that several people share: the other seats that this browser holds at a table.
import { accounts } from "../account/identity.js";
import { textButton } from "../account/player-choice.js";
import { switchTo } from "../account/session.js";
import { Component, el } from "../lib/html.js";
import { openWith, readTable, seatName } from "./held-seats.js";
import { seatInMatch } from "./table.js";
import { setTabTableToken, tabTableToken, tableTokens } from "./tokens.js";

/**
 * @typedef {import("./table.js").TableInfo} TableInfo
 * @typedef {{info: TableInfo | null, token: string, holder?: import("../account/identity.js").Account}} Held
 */

/**
 * The server says whose each is, since a guest and an account can have one name.
 * @param {TableInfo} shown
 */
async function otherSeats(shown) {
  const { id, seat, seat_names: names } = shown;
  const usedHere = tabTableToken(id)?.token;
  const stored = tableTokens().filter(({ table, token }) => table === id && token !== usedHere);
  const named = accounts().filter(({ name }) => names.some((other, at) => other === name && at !== seat));
  /** @type {Held[][]} */
  const held = await Promise.all([
    openWith(stored),
    Promise.all(
      named.map(async (holder) => ({ info: await readTable(id, holder.token), token: "", holder })),
    ),
  ]);
  /** @type {Map<number, Held>} */
  const bySeat = new Map();
  for (const one of held.flat()) {
    if (one.info && one.info.seat !== null) {
      bySeat.set(seatInMatch(shown, one.info.seat, one.info.match, shown.match), one);
    }
  }
  return [...bySeat].flatMap(([at, one]) => (at === seat ? [] : { ...one, name: names[at] }));
}

/** @extends {Component<{info: TableInfo, onChoice: () => void}, {others: (Held & {name: string})[]}>} */
export class OtherSeats extends Component {
  /** @type {{others: (Held & {name: string})[]}} */
  state = { others: [] };

  async componentDidMount() {
    this.setState({ others: await otherSeats(this.props.info).catch(() => []) });
  }

  /** @param {Held} other */
  choose({ token, holder }) {
    if (holder) {
      switchTo(holder);
    }
    setTabTableToken(this.props.info.id, token);
    this.props.onChoice();
  }

  render() {
    const { others } = this.state;
    const own = seatName(this.props.info);
    return (
      others.length > 0 &&
      el(
        "p.player-choice.other-seats",
        el("span", own ? ["You are ", el("strong", el("bdi", own)), ". Not you?"] : "You are watching."),
        others.map((other) => textButton(["Continue as ", el("bdi", other.name)], () => this.choose(other))),
      )
    );
  }
}
