import { Component, createRef, el } from "../../lib/html.js";
import uPlot from "../../vendor/uplot/uPlot.esm.js";
import { HISTORY_SECONDS } from "../lib/monitor.js";
import { numberWords } from "../lib/wording.js";

/**
 * @typedef {object} Props
 * @property {string} title
 * @property {import("../lib/monitor.js").Measure} measure
 * @property {import("../lib/monitor.js").Sample[]} samples
 * @property {string} [unit]
 */

const HEIGHT_PX = 130;
const LEAST_SECONDS = 60;
const DARK = matchMedia("(prefers-color-scheme: dark)");
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

/**
 * One measure's latest value, above its last few minutes.
 * @extends {Component<Props>}
 */
export class LivePlot extends Component {
  container = createRef();
  /** @type {uPlot | undefined} */
  plot;
  resizes = new ResizeObserver(() => this.plot?.setSize(this.size()));
  repaint = () => this.plot?.redraw(false);

  size() {
    return { width: this.container.current.clientWidth, height: HEIGHT_PX };
  }

  /** @returns {uPlot.AlignedData} */
  data() {
    const { samples, measure } = this.props;
    return [samples.map(({ seconds }) => seconds), samples.map((sample) => sample[measure] ?? null)];
  }

  componentDidMount() {
    const style = getComputedStyle(this.container.current);
    /** @param {string} name */
    const colour = (name) => () => style.getPropertyValue(`--${name}`);
    const axis = {
      stroke: colour("muted"),
      grid: { stroke: colour("line"), width: 1 },
      ticks: { show: false },
      font: `12px ${style.fontFamily}`,
    };
    this.plot = new uPlot(
      {
        ...this.size(),
        padding: [8, 16, 0, 0],
        legend: { show: false },
        cursor: { show: false },
        scales: {
          x: {
            time: false,
            range: () => {
              const [times] = this.data();
              const last = times[times.length - 1];
              return [Math.min(times[0], last - LEAST_SECONDS), last];
            },
          },
          y: { range: (_plot, _least, most) => [0, Math.max(1, most * 1.2)] },
        },
        axes: [
          {
            ...axis,
            size: 24,
            space: 40,
            incrs: [60, 120, HISTORY_SECONDS],
            values: (_, ticks) => ticks.map((seconds) => CLOCK.format(seconds * 1000)),
          },
          { ...axis, size: 48, values: (_, ticks) => ticks.map(numberWords) },
        ],
        series: [
          {},
          {
            stroke: colour("accent"),
            width: 2,
            // A value between two gaps has no line.
            points: { show: true, size: 3, width: 0, fill: colour("accent") },
          },
        ],
      },
      this.data(),
      this.container.current,
    );
    this.resizes.observe(this.container.current);
    DARK.addEventListener("change", this.repaint);
  }

  componentDidUpdate() {
    this.plot?.setData(this.data());
  }

  componentWillUnmount() {
    this.resizes.disconnect();
    DARK.removeEventListener("change", this.repaint);
    this.plot?.destroy();
  }

  render() {
    const { title, samples, measure, unit } = this.props;
    const latest = samples.at(-1)?.[measure];
    return el(
      "section.console-panel.card.live-plot",
      { "data-measure": measure },
      el("h2", title),
      el("p.latest", latest === undefined ? "–" : [numberWords(latest), unit && el("span.note", ` ${unit}`)]),
      el("div.chart", { ref: this.container, "aria-hidden": true }),
    );
  }
}
