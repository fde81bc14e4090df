// The strip above every screen: offers to answer, a wait, and the player's live matches.
import { announce } from "../lib/announce.js";
import { classes, el } from "../lib/html.js";
import { currentPath, setTitleCount } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { adoptTableToken } from "../table/tokens.js";
import { ActivityForm } from "./activity-form.js";
import { ownMatches, ownOffers, ownWaits } from "./activity.js";
import { addressOf, isOnScreen } from "./calls.js";
import { sendRequest, stopWaiting, waitingToken } from "./commands.js";
import { setUnansweredRequest, unansweredRequest } from "./unanswered.js";
import {
  gameAndClockWords,
  isAsking,
  offerTerms,
  offerWords,
  opponentWords,
  turnWords,
  waitWords,
} from "./wording.js";

/**
 * @param {string} headline
 * @param {string} detail
 */
function lines(headline, detail) {
  return el("span.lines", el("strong.name", headline), el("span.note.name", detail));
}

/** @param {import("./activity.js").Held<import("./activity.js").OwnMatch>} match */
function matchLink(match) {
  const { table, token, game, state, your_turn: yours } = match;
  const onClick = () => adoptTableToken(table, token);
  return el(
    "li",
    { key: table, class: classes({ yours }) },
    el(
      "a",
      { href: addressOf(match), onClick },
      state === "waiting"
        ? lines("Your table", `${titleOf(game)} · ${turnWords(match)}`)
        : lines(`v ${opponentWords(match)}`, `${titleOf(game)} · ${turnWords(match)}`),
    ),
  );
}

/** @extends {ActivityForm<{}, {}>} */
export class ActivityBar extends ActivityForm {
  /** The offers whose end has been read. */
  dismissed = new Set();

  /** @param {import("./activity.js").ActivityChange} [change] */
  activityChanged(change) {
    const { now, before } = change ?? {};
    now?.offers
      .filter((offer) => isAsking(offer) && !before?.offers.some(({ id }) => id === offer.id))
      .forEach((offer) => announce(`${offerWords(offer)}: ${offerTerms(offer)}`));
    if (now && before) {
      this.tellOfEnds(now, before);
    }
    this.forceUpdate();
  }

  /**
   * A restart forgets waits and offers. A match that has come of one makes any failure old news.
   * @param {import("./activity.js").Activity} now
   * @param {import("./activity.js").Activity} before
   */
  tellOfEnds(now, before) {
    const isForgotten = before.offers.some(
      ({ id, state, agreed, seat }) =>
        state === "pending" && agreed[seat] && !now.offers.some((offer) => offer.id === id),
    );
    if (now.matches.some(({ table }) => !before.matches.some((old) => old.table === table))) {
      this.failure = null;
    } else if (waitingToken && before.waiting && !now.waiting) {
      this.failure = new Error("You are no longer waiting for an opponent.");
    } else if (isForgotten) {
      this.failure = new Error("Your offer has ended with no answer.");
    }
  }

  /** Those that wait for an answer, and those whose end their maker has yet to read. */
  offers() {
    return ownOffers()
      .filter(({ id, rematch_of: table }) => currentPath() !== `/tables/${table}` && !this.dismissed.has(id))
      .filter(
        ({ state, agreed, seat }) =>
          state === "pending" || (agreed[seat] && ["declined", "lapsed"].includes(state)),
      );
  }

  /** @param {import("./commands.js").HeldOffer} offer */
  offer(offer) {
    return el(
      "li",
      { key: offer.id, class: classes({ yours: isAsking(offer) }) },
      lines(offerWords(offer), offerTerms(offer)),
      offer.state === "pending"
        ? this.offerButtons(offer)
        : this.requestButton("OK", async () => this.dismissed.add(offer.id)),
    );
  }

  /** @param {import("./activity.js").Held<import("./activity.js").Wait>} wait */
  wait(wait) {
    return el(
      "li",
      { key: wait.token },
      lines(waitWords(wait), gameAndClockWords(wait)),
      this.requestButton("Cancel", stopWaiting),
    );
  }

  /** @param {import("./unanswered.js").LobbyRequest} request */
  unanswered(request) {
    return el(
      "li.yours",
      { key: "unanswered" },
      lines("No answer came", `${titleOf(request.body.game)} may have begun`),
      this.requestButton("Try again", () => sendRequest(request), "primary"),
      this.requestButton("Forget", async () => setUnansweredRequest(null)),
    );
  }

  faultItem() {
    return el(
      "li",
      { key: "fault" },
      el("span.fault", { role: "alert" }, this.fault),
      this.requestButton("OK", async () => {}),
    );
  }

  render() {
    const offers = this.offers();
    const matches = ownMatches().filter((match) => !isOnScreen(match));
    const [turns, theirs] = [true, false].map((yours) =>
      matches.filter((match) => match.your_turn === yours),
    );
    const [asking, made] = [true, false].map((asks) => offers.filter((offer) => isAsking(offer) === asks));
    setTitleCount(asking.length + turns.length);
    const lost = unansweredRequest();
    // A phone shows the first one or two.
    const items = [
      ...turns.filter(({ timed }) => timed).map(matchLink),
      ...(lost ? [this.unanswered(lost)] : []),
      ...asking.map((offer) => this.offer(offer)),
      ...(this.fault ? [this.faultItem()] : []),
      ...turns.filter(({ timed }) => !timed).map(matchLink),
      ...made.map((offer) => this.offer(offer)),
      ...ownWaits().map((wait) => this.wait(wait)),
      ...theirs.map(matchLink),
    ];
    const isProjector = currentPath().endsWith("/projector");
    return (
      items.length > 0 &&
      !isProjector &&
      el("nav.activity", { "aria-label": "Your matches" }, el("ul", items))
    );
  }
}
