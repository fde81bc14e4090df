// Taking the seat that an invite link offers.
import { account, ownerOf } from "../account/identity.js";
import { nameFault, playerChoice } from "../account/player-choice.js";
import { boardOf } from "../boards/index.js";
import { nameField } from "../components/fields.js";
import { Notice, loading } from "../components/notice.js";
import { RequestForm } from "../components/request-form.js";
import { samplePicture } from "../components/thumbnail.js";
import { get, hasStatus, ifAnswerLost, post } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { redirect, setTitle } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { tableSettingsWords } from "../match/wording.js";
import { guestName } from "../table/table.js";
import { storeTableToken, tableTokens } from "../table/tokens.js";

/** @typedef {import("../table/table.js").TableInfo} TableInfo */

export const keepsState = true;

/** @extends {RequestForm<import("../lib/router.js").ScreenProps, {info?: TableInfo, name: string}>} */
export default class JoinScreen extends RequestForm {
  /** @type {{info?: TableInfo, name: string}} */
  state = { name: readStored("name", "") };
  code = this.props.params.code;

  componentDidMount() {
    const taken = tableTokens().find(({ invite }) => invite === this.code);
    if (taken) {
      // Another's seat is only offered, at the table.
      if (ownerOf(taken) === account()?.name) {
        storeTableToken(taken);
      }
      redirect(`/tables/${taken.table}`);
    } else {
      setTitle("Invitation");
      this.send(async () => this.setState({ info: await get(`/api/invites/${this.code}`) }));
    }
  }

  join = async () => {
    const { name, info } = this.state;
    writeStored("name", name);
    const { table, token } = await post(`/api/invites/${this.code}`, { name: guestName(name) }).catch(
      ifAnswerLost(
        account()
          ? "Look under your name for the match."
          : "Try again, and if the invite is used up by then, ask for a new link.",
      ),
    );
    storeTableToken({ table, token, invite: this.code, playing: info?.game });
    redirect(`/tables/${table}`);
  };

  render() {
    const { info, name } = this.state;
    if (hasStatus(this.failure, 404)) {
      return h(Notice, {
        title: "This invite is used up",
        text: "A link seats one person, and lasts an hour. Ask for a new one, or start a match yourself.",
      });
    }
    if (!info) {
      return loading(this.fault);
    }
    const hosts = info.seat_names.filter((_, seat) => !info.open_seats.includes(seat));
    const isOwn = tableTokens().some(({ invites }) => invites?.includes(this.code));
    return el(
      "form.sheet.card.stack.invitation",
      this.submits(this.join),
      samplePicture(info.game),
      el("h1", `Play ${titleOf(info.game)} with ${new Intl.ListFormat("en").format(hosts)}`),
      el("p.note", [boardOf(info.game).rules, tableSettingsWords(info)].filter(Boolean).join(" ")),
      isOwn &&
        el(
          "p.warning",
          "You made this invite. Send it to your friend, or join as someone else to play both seats in two tabs.",
        ),
      playerChoice(),
      !account() && nameField(name, (typed) => this.setState({ name: typed })),
      nameFault(this.failure, name),
      el("button.button.primary.large", "Join"),
    );
  }
}
