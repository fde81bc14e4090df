// For a computer that several people share: the other entrants whom this browser can be.
import { account, accounts } from "../account/identity.js";
import { switchButton, textButton } from "../account/player-choice.js";
import { switchToGuest } from "../account/session.js";
import { Component, el } from "../lib/html.js";
import { site } from "../lib/server-info.js";
import { entrantToken, guestTokens, setTabEntrant } from "./tokens.js";

/** @typedef {{name: string, token: string}} Guest */

/** @extends {Component<{follower: import("./follower.js").TournamentFollower}>} */
export class OtherEntrants extends Component {
  /** @type {Map<string, string | undefined>} the name behind each guest's token, once the server has said it */
  names = new Map();

  /** @param {string} token */
  nameOf(token) {
    if (!this.names.has(token)) {
      this.names.set(token, undefined);
      this.props.follower.readRound("latest", token).then(
        ({ you }) => {
          this.names.set(token, you?.player);
          this.forceUpdate();
        },
        () => {},
      );
    }
    return this.names.get(token);
  }

  /** @param {string} token */
  guestButton = (token) => {
    const { follower } = this.props;
    const name = this.nameOf(token);
    const choose = () => {
      setTabEntrant({ id: follower.id, token });
      switchToGuest();
      follower.refresh();
    };
    return name ? [textButton(["Continue as ", el("bdi", name)], choose)] : [];
  };

  render() {
    const { id, tournament } = this.props.follower;
    const guests = site.members_only ? [] : guestTokens(id).filter((token) => token !== entrantToken(id));
    const entered = accounts().filter(
      ({ name }) => name !== account()?.name && tournament?.standings.some(({ player }) => player === name),
    );
    const buttons = [...entered.map(switchButton), ...guests.flatMap(this.guestButton)];
    return buttons.length > 0 && el("p.player-choice", el("span", "Entered from this browser:"), buttons);
  }
}
