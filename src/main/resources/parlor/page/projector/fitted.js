// Sizes a block's type so that all of it shows, down to the foot of the window.
import { Component, createRef, el } from "../lib/html.js";

/**
 * @typedef {object} Props
 * @property {string} className of a block whose sizes are all in ems
 * @property {string[]} layouts the values of its `data-layout`, the most wanted first
 * @property {string} signature changes when the content's size may have
 * @property {number} [share] of its parent's width that it may take
 * @property {import("../lib/html.js").Content} [children]
 */

/** What does not fit at this size is below the edge. */
const MIN_PX = 10;
/** A fuller layout is worth type this much smaller than the largest, or any type from `AMPLE_PX` up. */
const TOLERANCE = 0.8;
const AMPLE_PX = 15;
const MAX_REM = 1.5;
const MARGIN_PX = 10;
const PHONE = matchMedia("(max-width: 40rem)");

/** @extends {Component<Props>} */
export class Fitted extends Component {
  block = createRef();
  fittedTo = "";

  componentDidMount() {
    addEventListener("resize", this.fit);
    this.fit();
  }

  componentDidUpdate() {
    this.fit();
  }

  componentWillUnmount() {
    removeEventListener("resize", this.fit);
  }

  fit = () => {
    /** @type {HTMLElement} */
    const block = this.block.current;
    const { layouts, signature, share = 1 } = this.props;
    const width = (block.parentElement?.clientWidth ?? 0) * share;
    const height = innerHeight - block.getBoundingClientRect().top - scrollY - MARGIN_PX;
    const wanted = [signature, width, height].join();
    if (wanted === this.fittedTo) {
      return;
    }
    this.fittedTo = wanted;
    if (PHONE.matches) {
      block.style.fontSize = "";
      block.dataset.layout = layouts[0];
      return;
    }
    /** @type {(layout: string, px: number) => number} how many times larger it could be */
    const room = (layout, px) => {
      block.dataset.layout = layout;
      block.style.fontSize = `${px}px`;
      return Math.min(width / block.scrollWidth, height / block.scrollHeight);
    };
    const maxPx = MAX_REM * parseFloat(getComputedStyle(document.documentElement).fontSize);
    const sizes = layouts.map((layout) => Math.min(maxPx, AMPLE_PX * room(layout, AMPLE_PX)));
    const largest = Math.max(...sizes);
    const enough = Math.min(largest, Math.max(MIN_PX, Math.min(AMPLE_PX, TOLERANCE * largest)));
    const chosen = sizes.findIndex((size) => size >= enough);
    // Borders and glyphs do not quite scale, so the estimate is checked.
    let px = Math.max(MIN_PX, sizes[chosen]);
    while (room(layouts[chosen], px) < 1 && px > MIN_PX) {
      px = Math.max(MIN_PX, px * 0.98);
    }
  };

  render() {
    return el("div.fitted", { ref: this.block, class: this.props.className }, this.props.children);
  }
}
