// For a computer that several people share: the other entrants whom this browser can be.
import { account, accounts } from "../account/identity.js";
import { switchButton, textButton } from "../account/player-choice.js";
import { switchToGuest } from "../account/session.js";
import { el } from "../lib/html.js";
import { site } from "../lib/server-info.js";
import { entrantToken, guestTokens, setTabEntrant } from "./tokens.js";

/** @param {import("./follower.js").TournamentFollower} follower */
export function otherEntrants({ id, tournament, guestNames, refresh }) {
  /** @param {string} token */
  const guestButton = (token) => {
    const name = guestNames.get(token);
    const choose = () => {
      switchToGuest();
      setTabEntrant(id, token);
      refresh();
    };
    return name ? [textButton(["Continue as ", el("bdi", name)], choose)] : [];
  };
  const guests = site.members_only ? [] : guestTokens(id).filter((token) => token !== entrantToken(id));
  const taken = [account()?.name, tournament?.you?.player, ...guestNames.values()];
  const entered = accounts().filter(
    ({ name }) => !taken.includes(name) && tournament?.standings.some(({ player }) => player === name),
  );
  const buttons = [...entered.map(switchButton), ...guests.flatMap(guestButton)];
  return buttons.length > 0 && el("p.player-choice", el("span", "Entered from this browser:"), buttons);
}
