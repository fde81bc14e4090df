// Sign-in slips, on the screen and on paper.
import { selectField } from "../../components/fields.js";
import { Component, el, range, render } from "../../lib/html.js";
import { countWords } from "../../tournament/wording.js";
import { pageWords } from "../lib/wording.js";
import { groupChoices } from "./membership-fields.js";

/** @typedef {{name: string, group: string | null, link: string, code: string, qr: string}} Slip */
/** @typedef {{group: string | null, batch: number, preparing: boolean}} State */

const PREVIEWED = 4;

/** A browser takes minutes to lay out thousands of QR codes at once. */
const BATCH = 200;

/** While it has anything in it, nothing else is printed. */
const printout = /** @type {HTMLElement} */ (document.getElementById("printout"));

/** @param {Slip} slip */
function slipCard({ name, group, link, code, qr }) {
  return el(
    "div.slip",
    { key: code },
    el("p.slip-name", el("bdi", name), group && el("bdi.slip-group", group)),
    el("img", { src: qr, alt: `QR code that signs in ${name}` }),
    el(
      "div",
      el("p", "To sign in to Parlor, scan or open"),
      el("p.slip-address", link.split("#")[0]),
      el("p", "and type the code"),
      el("p.slip-code", code),
      el("p", "It works once. Keep it to yourself."),
    ),
  );
}

/**
 * @param {number} slips
 * @returns {[number, string][]}
 */
function batchChoices(slips) {
  return range(Math.ceil(slips / BATCH)).map((batch) => [batch, pageWords(batch, BATCH, slips)]);
}

/**
 * The first few slips, and a button that prints all of them, or those of a group or a batch.
 * @extends {Component<{slips: Slip[]}, State>}
 */
export class Slips extends Component {
  /** @type {State} */
  state = { group: null, batch: 0, preparing: false };

  /** Those of a group stay together, for handing out. */
  ofGroup() {
    const { group } = this.state;
    const order = new Intl.Collator(undefined, { numeric: true });
    return this.props.slips
      .filter((slip) => group === null || (slip.group ?? "") === group)
      .sort((one, other) => order.compare(one.group ?? "", other.group ?? ""));
  }

  chosen() {
    const from = this.state.batch * BATCH;
    return this.ofGroup().slice(from, from + BATCH);
  }

  fillPrintout = () => render(this.chosen().map(slipCard), printout);
  emptyPrintout = () => render(null, printout);

  print = async () => {
    this.setState({ preparing: true });
    this.fillPrintout();
    await Promise.allSettled([...printout.querySelectorAll("img")].map((image) => image.decode()));
    this.setState({ preparing: false });
    window.print();
  };

  componentDidMount() {
    // The browser's own Print gives the slips too.
    addEventListener("beforeprint", this.fillPrintout);
    addEventListener("afterprint", this.emptyPrintout);
  }

  componentWillUnmount() {
    removeEventListener("beforeprint", this.fillPrintout);
    removeEventListener("afterprint", this.emptyPrintout);
    this.emptyPrintout();
  }

  render() {
    const groups = groupChoices(this.props.slips);
    const batches = batchChoices(this.ofGroup().length);
    const chosen = this.chosen();
    const { preparing } = this.state;
    return [
      el(
        "div.toolbar",
        groups.length > 2 &&
          selectField("Slips for", groups, this.state.group, (group) => this.setState({ group, batch: 0 })),
        batches.length > 1 &&
          selectField("Batch", batches, this.state.batch, (batch) => this.setState({ batch })),
        el(
          "button.button.primary",
          { type: "button", onClick: this.print, disabled: preparing },
          preparing ? "Preparing…" : `Print ${countWords(chosen.length, "slip")}`,
        ),
      ),
      el("div.slips", chosen.slice(0, PREVIEWED).map(slipCard)),
      chosen.length > PREVIEWED && el("p.note", `The first ${PREVIEWED} are shown here.`),
    ];
  }
}

/**
 * The slips of those who have not used their link.
 * @param {import("../lib/roster.js").ImportedMember[]} members
 * @returns {Slip[]}
 */
export function slipsOf(members) {
  return members.flatMap(({ name, group, link, code, qr }) =>
    link && code && qr ? { name, group, link, code, qr } : [],
  );
}
