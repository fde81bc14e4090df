// For a computer that several people share: the other seats that this browser holds at a table.
import { account, accounts } from "../account/identity.js";
import { textButton } from "../account/player-choice.js";
import { besideAccount, switchTo } from "../account/session.js";
import { get } from "../lib/api.js";
import { Component, el } from "../lib/html.js";
import { setTabTableToken, tableTokens } from "./tokens.js";

/** @typedef {import("./table.js").TableInfo} TableInfo */

/** @extends {Component<{info: TableInfo, onChoice: () => void}, {guests: {name: string, token: string}[]}>} */
export class OtherSeats extends Component {
  /** @type {{guests: {name: string, token: string}[]}} */
  state = { guests: [] };

  async componentDidMount() {
    const { id } = this.props.info;
    const held = tableTokens().filter(({ table, owner }) => table === id && !owner);
    /** @param {{token: string}} stored */
    const seated = async ({ token }) => {
      /** @type {TableInfo | null} */
      const info = await get(`/api/tables/${id}`, besideAccount(token)).catch(() => null);
      return info && info.seat !== null ? [{ name: info.seat_names[info.seat], token }] : [];
    };
    if (held.length > (account() ? 0 : 1)) {
      this.setState({ guests: (await Promise.all(held.map(seated))).flat() });
    }
  }

  /** @param {{name: string, token: string}} other */
  choose(other) {
    const isAccount = !this.state.guests.includes(other);
    if (isAccount) {
      switchTo(other);
    }
    setTabTableToken(this.props.info.id, isAccount ? "" : other.token);
    this.props.onChoice();
  }

  render() {
    const { seat, seat_names: names } = this.props.info;
    const own = names[seat ?? -1];
    const seated = new Map([...this.state.guests, ...accounts()].map((one) => [one.name, one]));
    const others = [...seated.values()].filter(({ name }) => name !== own && names.includes(name));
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
