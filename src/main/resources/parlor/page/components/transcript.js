import { Component, createRef, el } from "../lib/html.js";
import { seatMark } from "./seat-mark.js";

/**
 * @typedef {Map<number, {time: string, stderr: string}>} Asides what a bot took for a move and wrote meanwhile, by seq
 *
 * @typedef {object} Props
 * @property {string} game
 * @property {unknown} view
 * @property {import("../boards/board.js").EventLine[]} entries
 * @property {number} [current] the seq that a replay shows
 * @property {Asides} [asides]
 * @property {(seq: number) => void} [onPick]
 */

/**
 * A match in words. It follows the latest line, unless the reader has scrolled away from it.
 * @extends {Component<Props>}
 */
export class Transcript extends Component {
  box = createRef();
  resizes = new ResizeObserver(() => this.componentDidUpdate());

  componentDidMount() {
    this.resizes.observe(this.box.current);
  }

  componentWillUnmount() {
    this.resizes.disconnect();
  }

  /** @param {Props} next */
  shouldComponentUpdate(next) {
    const { entries, current, asides } = this.props;
    return next.entries !== entries || next.current !== current || next.asides !== asides;
  }

  componentDidUpdate() {
    const box = this.box.current;
    const line = box.querySelector("[aria-current=step]") ?? (this.props.onPick && box.querySelector("li"));
    if (line) {
      box.scrollTop +=
        line.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 2;
    }
  }

  render() {
    const { game, view, entries, current, asides, onPick } = this.props;
    const seats = new Set(entries.flatMap(({ event }) => event.player ?? []));
    const marks = new Map([...seats].map((seat) => [seat, seatMark(game, seat, view)]));
    const lines = entries.map(({ event, line }) => {
      const aside = asides?.get(event.seq);
      const content = [
        event.player === null ? el("span.mark") : marks.get(event.player),
        el("span", line),
        aside && el("span.took", aside.time),
      ];
      return el(
        "li",
        { "aria-current": event.seq === current ? "step" : undefined },
        onPick
          ? el("button.line", { tabIndex: -1, onClick: () => onPick(event.seq) }, content)
          : el("div.line", content),
        aside?.stderr && el("pre", aside.stderr),
      );
    });
    return el(
      "section.transcript",
      { ref: this.box, tabIndex: 0, "aria-label": "Transcript" },
      lines.length ? el("ol", lines) : el("p.note", "No moves yet."),
    );
  }
}
