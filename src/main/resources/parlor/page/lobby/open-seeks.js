// The people who wait for anyone and the bots' seeks, each a press away from a match.
import { faultLine } from "../components/fields.js";
import { el } from "../lib/html.js";
import { ActivityForm } from "./activity-form.js";
import { ownWaits } from "./activity.js";
import { takeSeek, waitForAnyone } from "./commands.js";
import { gameAndClockWords } from "./wording.js";

/** @typedef {import("./listing.js").LobbyListing} LobbyListing */

/** @param {LobbyListing} listing */
export function othersWaiting({ waiting }) {
  const own = ownWaits().map(gameAndClockWords);
  return waiting.filter((wait) => !own.includes(gameAndClockWords(wait)));
}

/** @extends {ActivityForm<{listing: LobbyListing, asGuest: (ask: (name: string) => Promise<void>) => Promise<void>}, {}>} */
export class OpenSeeks extends ActivityForm {
  /**
   * @param {string} key
   * @param {string} who
   * @param {string} terms
   * @param {(name: string) => Promise<void>} take
   */
  row(key, who, terms, take) {
    return el(
      "li",
      { key },
      el("span.lines", el("strong.name", who), el("span.note.name", terms)),
      this.requestButton("Play", () => this.props.asGuest(take), "primary"),
    );
  }

  render() {
    const { listing } = this.props;
    const people = othersWaiting(listing).map((wait) => {
      const { game, usual_clock: isUsual, clock, turn_limit } = wait;
      const terms = isUsual ? { game } : { game, clock, turn_limit };
      const words = gameAndClockWords(wait);
      return this.row(words, wait.ready.join(", "), words, (name) => waitForAnyone(terms, name));
    });
    const bots = listing.seeks.map((seek) =>
      this.row(seek.id, seek.name, `Bot · ${gameAndClockWords(seek)}`, (name) => takeSeek(seek, name)),
    );
    return el(
      "section.stack.open-seeks",
      { id: "open-seeks" },
      el("h2", "Open seeks"),
      faultLine(this.fault),
      people.length + bots.length
        ? el("ul.card", people, bots)
        : el("p.note", listing.isKnown ? "Nobody else is waiting just now." : "Looking…"),
    );
  }
}
