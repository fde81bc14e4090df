// Sign-in slips, on the screen and on paper.
import { selectField } from "../../components/fields.js";
import { Component, el, render } from "../../lib/html.js";
import { countWords } from "../../tournament/wording.js";
import { groupChoices } from "./membership-fields.js";

/** @typedef {{name: string, group: string | null, link: string, code: string, qr: string}} Slip */

const PREVIEWED = 4;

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
      el("p", "Scan this to sign in to Parlor, or open"),
      el("p.slip-address", link.split("#")[0]),
      el("p", "and type the code"),
      el("p.slip-code", code),
      el("p", "It works once. Keep it to yourself."),
    ),
  );
}

/**
 * The first few slips, and a button that prints all. The rest are drawn only for the printer, since
 * thousands of images would slow the page.
 * @extends {Component<{slips: Slip[]}, {group: string | null, preparing: boolean}>}
 */
export class Slips extends Component {
  /** @type {{group: string | null, preparing: boolean}} */
  state = { group: null, preparing: false };

  /** Those of a group stay together, for handing out. */
  chosen() {
    const { group } = this.state;
    const order = new Intl.Collator(undefined, { numeric: true });
    return this.props.slips
      .filter((slip) => group === null || (slip.group ?? "") === group)
      .sort((one, other) => order.compare(one.group ?? "", other.group ?? ""));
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
    const chosen = this.chosen();
    const { preparing } = this.state;
    return [
      el(
        "div.toolbar",
        groups.length > 2 &&
          selectField("Slips for", groups, this.state.group, (group) => this.setState({ group })),
        el(
          "button.button.primary",
          { type: "button", onClick: this.print, disabled: preparing },
          preparing ? "Preparing…" : `Print ${countWords(chosen.length, "slip")}`,
        ),
      ),
      el("div.slips", chosen.slice(0, PREVIEWED).map(slipCard)),
      chosen.length > PREVIEWED && el("p.note", `The first ${PREVIEWED} are shown here. All are printed.`),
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
