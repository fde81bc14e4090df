import { Component, createRef, el } from "../lib/html.js";
import uPlot from "../vendor/uplot/uPlot.esm.js";

/** @typedef {{games: number, rating: number, rd: number}} RatingPoint */

const HEIGHT_PX = 300;
const DARK = matchMedia("(prefers-color-scheme: dark)");

/**
 * A rating after each match, in a band of two deviations to either side.
 * @extends {Component<{points: RatingPoint[]}>}
 */
export class RatingPlot extends Component {
  container = createRef();
  /** @type {uPlot | undefined} */
  plot;

  draw = () => {
    const { points } = this.props;
    const style = getComputedStyle(this.container.current);
    /** @param {string} name */
    const colour = (name) => style.getPropertyValue(`--${name}`);
    const lines = { stroke: colour("line"), width: 1 };
    const font = `13px ${style.fontFamily}`;
    const axis = { stroke: colour("muted"), grid: lines, ticks: lines, font, labelFont: font };
    /**
     * The value under the pointer, or else the latest.
     * @type {(plot: uPlot, value: number | null, series: number) => string}
     */
    const whole = (plot, value, series) =>
      String(Math.round(value ?? plot.data[series][points.length - 1] ?? 0));
    const edge = { stroke: "transparent", points: { show: false }, value: whole };
    this.plot?.destroy();
    this.plot = new uPlot(
      {
        width: this.container.current.clientWidth,
        height: HEIGHT_PX,
        scales: { x: { time: false } },
        axes: [
          {
            ...axis,
            label: "Rated matches",
            incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 5e3, 1e4, 1e5, 1e6],
          },
          { ...axis, values: (_, ticks) => ticks.map(String) },
        ],
        series: [
          { label: "Match", value: whole },
          { label: "Rating", stroke: colour("accent"), width: 2.5, value: whole },
          { label: "At most", ...edge },
          { label: "At least", ...edge },
        ],
        bands: [{ series: [2, 3], fill: `${colour("accent")}26` }],
      },
      [
        points.map(({ games }) => games),
        ...[0, 2, -2].map((spread) => points.map(({ rating, rd }) => rating + spread * rd)),
      ],
      this.container.current,
    );
  };

  componentDidMount() {
    addEventListener("resize", this.draw);
    DARK.addEventListener("change", this.draw);
    this.draw();
  }

  componentWillUnmount() {
    removeEventListener("resize", this.draw);
    DARK.removeEventListener("change", this.draw);
    this.plot?.destroy();
  }

  render() {
    const ratings = this.props.points.map(({ rating }) => Math.round(rating));
    const label = `The rating went from ${ratings[0]} to ${ratings.at(-1)}, and was ${Math.max(...ratings)} at its highest.`;
    return el("div.plot.card", el("div", { ref: this.container, role: "img", "aria-label": label }));
  }
}
