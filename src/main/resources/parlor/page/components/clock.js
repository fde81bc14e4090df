import { Component, classes, el } from "../lib/html.js";

const TICK_MS = 100;
const LOW_MS = 10_000;

/**
 * Rounded up, so that only a fallen flag reads zero.
 * @param {number} millis
 */
function clockText(millis) {
  const tenths = Math.ceil(millis / 100);
  if (tenths < LOW_MS / 100) {
    return `0:0${(tenths / 10).toFixed(1)}`;
  }
  const seconds = Math.ceil(millis / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const tail = [minutes, seconds % 60].map((part) => String(part).padStart(2, "0")).join(":");
  return hours ? `${hours}:${tail}` : tail.replace(/^0/, "");
}

/** @extends {Component<import("../table/clocks.js").ClockReading>} */
export class Clock extends Component {
  ticker = 0;

  componentDidMount() {
    this.ticker = setInterval(() => this.props.state === "running" && this.forceUpdate(), TICK_MS);
  }

  componentWillUnmount() {
    clearInterval(this.ticker);
  }

  render() {
    const { left, at, state } = this.props;
    const running = state === "running";
    const held = state === "held" || state === "unheard";
    const millis = left !== null && running ? Math.max(1, left - (performance.now() - at)) : left;
    return el(
      "span.clock",
      {
        role: "timer",
        title: held ? "Stopped" : undefined,
        class: classes({ running, held, low: millis !== null && millis < LOW_MS }),
      },
      millis === null ? "–:––" : clockText(millis),
    );
  }
}
