// Playing on board data: an option is picked by clicks, by a drag or by the keyboard, or has a button.
import { announce } from "../../lib/announce.js";
import { Component, createRef, el, h } from "../../lib/html.js";
import { ActionForm } from "../action-form.js";
import { cellOf } from "../cell-buttons.js";
import { dragHandlers } from "../drag.js";
import { focusFirstButton } from "../focus.js";
import { arrangement, placeParts, tableClass } from "./arrangement.js";
import { CARD_HEIGHT } from "./card-face.js";
import { partsOf } from "./parts.js";
import { Picks, isSame } from "./picks.js";

/**
 * @typedef {import("./picks.js").Spot} Spot
 * @typedef {import("../board.js").Option} Option
 * @typedef {import("../board.js").BoardProps<import("./parts.js").View>} Props
 *
 * @typedef {object} State
 * @property {import("../board.js").Question} [question] which the rest belongs to
 * @property {Spot[]} picked
 * @property {Option | null} sent
 * @property {number} carriedWidth in pixels, of what is being dragged; else 0
 */

const UNTOUCHED = { picked: [], sent: null, carriedWidth: 0 };

/** @extends {Component<Props, State>} */
export class InteractiveBoard extends Component {
  /** @type {State} */
  state = UNTOUCHED;
  root = createRef();
  origin = createRef();
  /** @type {import("./spot-buttons.js").PlacedPart[]} */
  placed = [];
  /** Once there have been buttons their room is kept, so that the board does not change size with each turn. */
  hasButtons = false;

  drag = dragHandlers({
    canLift: (button) => button.matches(".liftable"),
    onMove: (button, { clientX, clientY }) => {
      // Following the pointer draws nothing anew. Browsers differ in what "fixed" is relative to here.
      const origin = this.origin.current;
      const { left, top } = origin.getBoundingClientRect();
      origin.style.setProperty("--pointer", `${clientX - left}px ${clientY - top}px`);
      const spot = this.spotOf(button);
      if (spot && !this.state.carriedWidth && this.picks([]).pickable.length) {
        const { width, height } = button.getBoundingClientRect();
        const lifting = this.picks(this.state.picked).lifting(spot);
        this.setState({
          picked: lifting.length ? lifting : [spot],
          carriedWidth: this.isCard(spot) ? (height * 100) / CARD_HEIGHT : width,
        });
      }
    },
    onDrop: (target) => this.state.carriedWidth && this.drop(target),
  });

  /**
   * @param {Props} props
   * @param {State} state
   */
  static getDerivedStateFromProps({ turn }, state) {
    return turn?.question === state.question ? null : { ...UNTOUCHED, question: turn?.question };
  }

  /** @param {Spot[]} picked */
  picks(picked) {
    const options = (!this.state.sent && this.props.turn?.question.options) || [];
    return new Picks(
      options,
      this.placed.flatMap(({ spots }) => spots),
      picked,
    );
  }

  /** @param {Element | null} element */
  partOf(element) {
    return Number(element?.closest("[data-part]")?.getAttribute("data-part") ?? -1);
  }

  /** @param {Element | null} element */
  spotOf(element) {
    return this.placed[this.partOf(element)]?.spots[cellOf(element) ?? -1];
  }

  /** @param {Spot} spot */
  isCard({ part }) {
    return partsOf(this.props.view)[part]?.kind === "cards";
  }

  /** @param {Spot} spot */
  focus({ part, index }) {
    this.root.current?.querySelector(`[data-part="${part}"] .cells`)?.children[index]?.focus();
  }

  /** @param {Spot[]} picked */
  choose(picked) {
    const picks = this.picks(picked);
    if (picks.complete.length === 1 && !picks.longer.length) {
      this.play(picks.complete[0], picked);
      return;
    }
    this.setState({ picked, carriedWidth: 0 });
    const targets = this.placed.flatMap(({ spots }) => spots).filter((spot) => picks.next(spot).length);
    if (picked.length && targets.length) {
      announce(
        `Selected. ${targets.length === 1 ? "There is 1 place" : `There are ${targets.length} places`} for it.`,
      );
      if (
        document.activeElement?.matches(":focus-visible") &&
        !targets.some(({ part }) => part === picked.at(-1)?.part)
      ) {
        this.focus(targets[0]);
      }
    }
  }

  /** @param {Element | null} target */
  drop(target) {
    const { picked } = this.state;
    const from = picked[picked.length - 1];
    const to = this.spotOf(target);
    const picks = this.picks(picked);
    if (to && picks.next(to).length) {
      this.choose([...picked, to]);
    } else if (to && isSame(from, to)) {
      this.setState({ picked: picks.longer.length ? picked : [], carriedWidth: 0 });
    } else {
      // A card that needs no cell is played by dropping it anywhere on the table outside its hand.
      const isOnTable = this.root.current.contains(target) && this.partOf(target) !== from.part;
      this.choose(isOnTable && !picks.longer.length ? picked : picked.slice(0, -1));
    }
  }

  /**
   * @param {Option} option
   * @param {Spot[]} picked
   */
  async play(option, picked) {
    this.leaveButtons();
    this.setState({ picked, sent: option, carriedWidth: 0 });
    if (!(await this.props.turn?.act(option.action))) {
      this.setState(UNTOUCHED);
    }
  }

  cancel = () => {
    if (!this.state.sent) {
      this.leaveButtons();
      this.setState(UNTOUCHED);
    }
  };

  /** The buttons are about to go, and the keyboard's focus must not go with them. */
  leaveButtons() {
    if (document.activeElement?.closest(".options")) {
      const spot = this.state.picked.at(-1);
      if (spot) {
        this.focus(spot);
      } else {
        const root = this.root.current;
        const cell = [...root.querySelectorAll('.cells [tabindex="0"]')].at(-1);
        (cell ?? root.querySelector(".options")).focus({ preventScroll: true });
      }
    }
  }

  render() {
    const { view, names, seat, turn } = this.props;
    const { picked, sent, carriedWidth } = this.state;
    const parts = partsOf(view);
    const viewer = { names, seat };
    this.placed = placeParts(parts, viewer);
    const picks = this.picks(sent ? [] : picked);
    const carried = carriedWidth ? picked.at(-1) : undefined;
    const sentAway = sent ? (picked.at(-2) ?? picked.find((spot) => this.isCard(spot))) : undefined;
    const play = {
      picks,
      sent,
      lifted: carried ?? sentAway,
      onPick: (/** @type {Spot} */ spot) => this.choose(picks.after(spot)),
    };
    /** @param {KeyboardEvent} press */
    const onKeyDown = (press) => press.key === "Escape" && this.cancel();
    /** @param {MouseEvent & {target: Element}} click */
    const onClick = (click) => click.target.closest('.cells [aria-disabled="true"]') && this.cancel();
    return el(
      "div.data-board",
      { ref: this.root, class: tableClass(parts), onKeyDown, onClick, ...this.drag },
      arrangement(parts, this.placed, viewer, play),
      turn && !turn.question.options?.length ? h(ActionForm, { turn }) : this.buttons(picks),
      el(
        "div.drag-origin",
        { ref: this.origin },
        carried &&
          el(
            "div.carried",
            { style: { width: `${carriedWidth}px` } },
            this.placed[carried.part]?.carried?.(carried),
          ),
      ),
    );
  }

  /** @param {Picks} picks */
  buttons(picks) {
    const isChoice = picks.complete.length > 0 && !this.state.carriedWidth;
    const mustChoose = isChoice && !picks.longer.length;
    this.hasButtons ||= isChoice || picks.plain.length > 0 || picks.mayAsk;
    const options = isChoice ? picks.complete : picks.plain;
    return (
      this.hasButtons &&
      el(
        "div.options",
        {
          key: mustChoose ? "choice" : "options",
          ref: mustChoose ? focusFirstButton : undefined,
          role: "group",
          tabIndex: -1,
          "aria-label": isChoice ? "Choose one" : "Your options",
        },
        options.map((option) =>
          el(
            isChoice ? "button.button.primary" : "button.button",
            { onClick: () => this.play(option, isChoice ? picks.picked : []) },
            option.label,
          ),
        ),
        isChoice && el("button.button", { onClick: this.cancel }, "Cancel"),
      )
    );
  }
}
