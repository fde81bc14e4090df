// The replay of a record from a file.
import { Notice, loading } from "../components/notice.js";
import { RecordPicker, recordOfPlace } from "../components/record-picker.js";
import { messageOf } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { readReplay } from "../match/replay.js";
import ReplayScreen from "./replay.js";

/** @typedef {{replay?: import("../match/replay.js").Replay, fault: string}} State */

/** @extends {Component<import("../lib/router.js").ScreenProps, State>} */
export default class RecordFileScreen extends Component {
  /** @type {State} */
  state = { fault: "" };
  file = recordOfPlace();

  componentDidMount() {
    if (this.file) {
      readReplay(this.file).then(
        (replay) => this.setState({ replay }),
        (failure) => this.setState({ fault: messageOf(failure) }),
      );
    }
  }

  render() {
    const { replay, fault } = this.state;
    if (replay) {
      return h(ReplayScreen, { ...this.props, replay });
    }
    if (this.file && !fault) {
      return loading();
    }
    return h(
      Notice,
      {
        title: this.file ? `No replay of ${this.file.name}` : "Replay a record",
        text: fault || "Choose a match's record, or drop it here. The server checks it, and keeps nothing.",
      },
      h(RecordPicker, {}),
      el("a.button", { href: "/history" }, "History"),
    );
  }
}
