import { messageOf } from "../lib/api.js";
import { ignoreSecondTap } from "../lib/double-tap.js";
import { Component } from "../lib/html.js";

/**
 * A component that sends one request at a time, and keeps why the last one failed.
 * @template Props, State
 * @extends {Component<Props, State>}
 */
export class RequestForm extends Component {
  busy = false;
  /** @type {unknown} */
  failure = null;

  get fault() {
    return this.failure ? messageOf(this.failure) : "";
  }

  /** @param {() => Promise<unknown>} request */
  async send(request) {
    if (this.busy) {
      return;
    }
    ignoreSecondTap();
    this.busy = true;
    this.failure = null;
    this.forceUpdate();
    try {
      await request();
    } catch (failure) {
      this.failure = failure;
    }
    this.busy = false;
    this.forceUpdate();
  }

  /**
   * The attributes of a form that sends this.
   * @param {() => Promise<unknown>} request
   */
  submits(request) {
    /** @param {SubmitEvent} submit */
    const onSubmit = (submit) => {
      submit.preventDefault();
      this.send(request);
    };
    return { onSubmit };
  }

  /** @returns {import("../lib/html.js").Content} */
  render() {
    return null;
  }
}
