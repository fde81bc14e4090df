// The rematch of a table: offering it, and answering another's offer.
import { faultLine } from "../components/fields.js";
import { el } from "../lib/html.js";
import { ActivityForm } from "./activity-form.js";
import { ownOffers } from "./activity.js";
import { askForRematch } from "./commands.js";
import { offerWords } from "./wording.js";

/** @extends {ActivityForm<{follower: import("../table/follower.js").TableFollower, number: number}, {}>} */
export class Rematch extends ActivityForm {
  render() {
    const { follower, number } = this.props;
    const offer = ownOffers().find(({ rematch_of: table }) => table === follower.info.id);
    const ask = () => askForRematch(follower.pathOf(number), follower.token);
    return [
      offer && !this.fault && el("p.rematch-note", { role: "status" }, offerWords(offer)),
      this.fault && el("div.rematch-note", faultLine(this.fault)),
      offer?.state === "pending" ? this.offerButtons(offer) : this.requestButton("Rematch", ask, "primary"),
    ];
  }
}
