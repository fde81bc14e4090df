import { Component, classes, el } from "../lib/html.js";

const TICK_MS = 100;
const LOW_MS = 10_000;

/** @param {number} millis */
function clockText(millis) {
  if (millis < LOW_MS) {
    return `0:0${(Math.floor(millis / 100) / 10).toFixed(1)}`;
  }
  const seconds = Math.ceil(millis / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const tail = [minutes, seconds % 60].map((part) => String(part).padStart(2, "0")).join(":");
  return hours ? `${hours}:${tail}` : tail.replace(/^0/, "");
}

/**
 * `left` is what the clock read at the instant `at`, by `performance.now()`.
 * @extends {Component<{left: number, at: number, running: boolean}>}
 */
export class Clock extends Component {
  ticker = 0;

  componentDidMount() {
    this.ticker = setInterval(() => this.props.running && this.forceUpdate(), TICK_MS);
  }

  componentWillUnmount() {
    clearInterval(this.ticker);
  }

  render() {
    const { left, at, running } = this.props;
    const millis = Math.max(0, running ? left - (performance.now() - at) : left);
    return el(
      "span.clock",
      { role: "timer", class: classes({ running, low: millis < LOW_MS }) },
      clockText(millis),
    );
  }
}
