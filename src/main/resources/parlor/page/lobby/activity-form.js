import { RequestForm } from "../components/request-form.js";
import { el } from "../lib/html.js";
import { onActivity } from "./activity.js";
import { accept, decline } from "./commands.js";
import { isAsking } from "./wording.js";

/**
 * A form that is drawn again whenever the player's activity changes.
 * @template Props, State
 * @extends {RequestForm<Props, State>}
 */
export class ActivityForm extends RequestForm {
  stopListening = () => {};

  componentDidMount() {
    this.stopListening = onActivity((change) => this.activityChanged(change));
  }

  componentWillUnmount() {
    this.stopListening();
  }

  /** @type {(change?: import("./activity.js").ActivityChange) => void} */
  activityChanged() {
    this.forceUpdate();
  }

  /**
   * @param {string} label
   * @param {() => Promise<unknown>} request
   * @param {string} [className]
   */
  requestButton(label, request, className) {
    const onClick = () => this.send(request);
    return el("button.button", { key: label, type: "button", class: className, onClick }, label);
  }

  /** @param {import("./commands.js").HeldOffer} offer a pending one */
  offerButtons(offer) {
    return isAsking(offer)
      ? [
          this.requestButton("Accept", () => accept(offer), "primary"),
          this.requestButton("Decline", () => decline(offer)),
        ]
      : [this.requestButton("Cancel", () => decline(offer))];
  }
}
