// The controls of a turn, which can only be set to a legal raise.
import { Component, el, range } from "../../lib/html.js";
import { die } from "../die.js";
import { bidWords, facePlural } from "./bid-words.js";

/** @typedef {import("./bid-words.js").Bid} Bid */

/** @extends {Component<{turn?: import("../board.js").Turn}, {seq: number, wanted: Bid}>} */
export class Bidding extends Component {
  state = { seq: -1, wanted: { count: 0, face: 0 } };

  render() {
    const { turn } = this.props;
    const actions = turn?.question.options?.map(({ action }) => action) ?? [];
    /** @type {Bid[]} lowest first */
    const raises = actions.filter(({ type }) => type === "bid");
    const call = actions.find(({ type }) => type === "call");
    const { count, face } = this.state.seq === turn?.question.seq ? this.state.wanted : { count: 0, face: 0 };
    const bid = raises.find((raise) => raise.count >= count && raise.face >= face) ?? raises.at(-1);

    /** @type {(label: string, shown: import("../../lib/html.js").Content, raise?: Bid, pressed?: boolean) => import("../../lib/html.js").Content} */
    const choice = (label, shown, raise, pressed) =>
      el(
        "button.choice",
        {
          "aria-label": label,
          "aria-pressed": pressed,
          "aria-disabled": !raise,
          onClick: () => turn && raise && this.setState({ seq: turn.question.seq, wanted: raise }),
        },
        shown,
      );
    /** @param {number} step */
    const recounted = (step) =>
      bid && raises.find((raise) => raise.count === bid.count + step && raise.face >= bid.face);
    /** @param {number} other the count rises only if this face needs it to */
    const refaced = (other) =>
      bid && raises.find((raise) => raise.face === other && raise.count >= bid.count);

    return el(
      "div.bidding.card",
      { role: "group", "aria-label": "Your bid" },
      el(
        "div.count",
        choice("Fewer dice", "−", recounted(-1)),
        el("output", bid?.count ?? "·"),
        choice("More dice", "+", recounted(1)),
      ),
      el(
        "div.faces",
        range(6).map((index) =>
          choice(facePlural(index + 1), die(index + 1), refaced(index + 1), bid?.face === index + 1),
        ),
      ),
      el(
        "div.row.fill",
        el(
          "button.button.primary",
          { "aria-disabled": !bid, onClick: () => bid && turn?.act(bid) },
          bid ? `Bid ${bidWords(bid)}` : "Bid",
        ),
        el(
          "button.button.danger",
          { "aria-disabled": !call, onClick: () => call && turn?.act(call) },
          "Call liar",
        ),
      ),
    );
  }
}
