import { faultLine } from "../../components/fields.js";
import { loading } from "../../components/notice.js";
import { messageOf } from "../../lib/api.js";
import { Component, h } from "../../lib/html.js";
import { keepFresh } from "../lib/refresh.js";
import { ask } from "../lib/session.js";

/** @typedef {{path: string, view: (reply: any) => import("../../lib/html.js").Content, intervalMs?: number}} Props */

/** @extends {Component<Props, {reply: unknown, fault: string}>} */
class Loaded extends Component {
  state = { reply: null, fault: "" };
  stop = () => {};

  load = () =>
    ask(this.props.path).then(
      (reply) => this.setState({ reply, fault: "" }),
      (failure) => this.setState({ fault: messageOf(failure) }),
    );

  componentDidMount() {
    this.stop = keepFresh(this.load, this.props.intervalMs);
  }

  componentWillUnmount() {
    this.stop();
  }

  render() {
    const { reply, fault } = this.state;
    return [faultLine(fault), reply ? this.props.view(reply) : !fault && loading()];
  }
}

/**
 * Shows what a path answers, and reads it again after each action and at any interval.
 * @param {Props["path"]} path
 * @param {Props["view"]} view
 * @param {number} [intervalMs]
 */
export function loaded(path, view, intervalMs) {
  return h(Loaded, { key: path, path, view, intervalMs });
}
