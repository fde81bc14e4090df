// A sound or a notification when it is the player's turn, for those who ask for one.
import { checkbox, faultLine } from "../components/fields.js";
import { RequestForm } from "../components/request-form.js";
import { el } from "../lib/html.js";
import { titleOf } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { onActivity, ownMatches } from "./activity.js";
import { beginsUnasked, goToMatch, isOnScreen } from "./calls.js";
import { isAsking, offerTerms, offerWords, opponentWords } from "./wording.js";

/** Browsers give a plain-http address none. */
const HAS_NOTIFICATIONS = isSecureContext && "Notification" in window;
const TONES_HZ = [660, 880];
const TONE_SECONDS = 0.12;

/** @type {AudioContext | undefined} */
let audio;

function wanted() {
  return readStored("alerts", { sound: false, notification: false });
}

function playSound() {
  const context = (audio ??= new AudioContext());
  context.resume();
  TONES_HZ.forEach((frequency, index) => {
    const start = context.currentTime + index * TONE_SECONDS;
    const [tone, volume] = [new OscillatorNode(context, { frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.2, start).exponentialRampToValueAtTime(0.001, start + 2 * TONE_SECONDS);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 2 * TONE_SECONDS);
  });
}

/** @param {{title: string, body: string, table?: string}} news */
function notify({ title, body, table }) {
  const notification = new Notification(title, { body });
  notification.onclick = () => {
    window.focus();
    ownMatches()
      .filter((match) => match.table === table && !isOnScreen(match))
      .forEach(goToMatch);
  };
  addEventListener("focus", () => notification.close(), { once: true });
}

/**
 * @param {import("./activity.js").Activity} now
 * @param {import("./activity.js").Activity} before
 */
function newsIn(now, before) {
  const matches = now.matches.filter((match) => {
    const old = before.matches.find((one) => one.table === match.table && one.match === match.match);
    const hasBegun = match.state === "live" && old?.state !== "live" && beginsUnasked(match);
    return hasBegun || (match.your_turn && match.seq !== old?.seq);
  });
  const offers = now.offers.filter(
    (offer) => isAsking(offer) && !before.offers.some(({ id }) => id === offer.id),
  );
  return [
    ...matches.map((match) => ({
      title: match.your_turn ? "Your turn" : "Your match has begun",
      body: `${titleOf(match.game)} with ${opponentWords(match)}`,
      table: match.table,
    })),
    ...offers.map((offer) => ({ title: offerWords(offer), body: offerTerms(offer) })),
  ];
}

export function startAlerts() {
  onActivity((change) => {
    const news = change?.alerts && change.before ? newsIn(change.now, change.before) : [];
    if (news.length && wanted().sound) {
      playSound();
    }
    if (news.length && wanted().notification && HAS_NOTIFICATIONS && !document.hasFocus()) {
      notify(news[0]);
    }
  });
  // Safari sounds only if its context was started by a gesture.
  addEventListener("click", () => wanted().sound && (audio ??= new AudioContext()).resume());
}

/** @extends {RequestForm<{}, {}>} */
export class AlertSettings extends RequestForm {
  /** @param {boolean} sound */
  setSound = (sound) =>
    this.send(async () => {
      writeStored("alerts", { ...wanted(), sound });
      if (sound) {
        playSound();
      }
    });

  /** @param {boolean} notification */
  setNotification = (notification) =>
    this.send(async () => {
      if (notification) {
        if ((await Notification.requestPermission()) !== "granted") {
          throw new Error("The browser allows this site no notifications.");
        }
        // Some phones grant it, and then refuse this way of showing one.
        notify({
          title: "Notifications are on",
          body: "You get one when it is your turn and you are elsewhere.",
        });
      }
      writeStored("alerts", { ...wanted(), notification });
    });

  render() {
    const { sound, notification } = wanted();
    return el(
      "div",
      checkbox("Sound", "on your turn", sound, this.setSound),
      HAS_NOTIFICATIONS && checkbox("Notification", "on your turn", notification, this.setNotification),
      faultLine(this.fault),
    );
  }
}
