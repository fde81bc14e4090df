// Taking the seat that an invite link offers.
import { account, ownerOf } from "../account/identity.js";
import { nameFault, playerChoice } from "../account/player-choice.js";
import { nameField } from "../components/fields.js";
import { Notice, loading } from "../components/notice.js";
import { RequestForm } from "../components/request-form.js";
import { rulesInBrief } from "../components/rules.js";
import { samplePicture } from "../components/thumbnail.js";
import { get, hasStatus } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { hasRetryKey, postForSeat } from "../lib/retry-key.js";
import { redirect, setTitle } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { tableSettingsWords } from "../match/wording.js";
import { guestName, storeNewSeat } from "../table/table.js";
import { storeTableToken, tabTableToken, tableTokens } from "../table/tokens.js";

/** @typedef {import("../table/table.js").TableInfo} TableInfo */

export const keepsState = true;

/** @extends {RequestForm<import("../lib/router.js").ScreenProps, {info?: TableInfo, name: string}>} */
export default class JoinScreen extends RequestForm {
  /** @type {{info?: TableInfo, name: string}} */
  state = { name: readStored("name", "") };
  code = this.props.params.code;

  path = `/api/invites/${this.code}`;
  /** Whether its host has asked for a second seat at this computer. */
  isSecond = this.props.query.has("second");

  componentDidMount() {
    const hosted = tableTokens().find(
      (stored) => stored.invites?.includes(this.code) && ownerOf(stored) === account()?.name,
    );
    const taken = tableTokens().find(({ invite }) => invite === this.code) ?? (!this.isSecond && hosted);
    if (taken) {
      // Another's seat is only offered, at the table.
      if (ownerOf(taken) === account()?.name && !tabTableToken(taken.table)) {
        storeTableToken(taken);
      }
      redirect(`/tables/${taken.table}`);
    } else {
      setTitle("Invitation");
      this.send(this.preview);
    }
  }

  /** An invite that is used up may be this browser's, if the answer was lost. */
  preview = async () => {
    /** @type {TableInfo | undefined} */
    const info = await get(this.path).catch((failure) =>
      hasStatus(failure, 404) && hasRetryKey(this.path) ? this.join() : Promise.reject(failure),
    );
    if (info && info.seat !== null && !this.isSecond) {
      redirect(`/tables/${info.id}`);
    } else {
      this.setState({ info });
    }
  };

  join = async () => {
    const { name, info } = this.state;
    const { table } = await postForSeat(this.path, { name: guestName(name) }, (seated) =>
      storeNewSeat({ table: seated.table, token: seated.token, invite: this.code }, info?.game ?? "unknown"),
    );
    writeStored("name", name);
    redirect(`/tables/${table}`);
  };

  render() {
    const { info, name } = this.state;
    if (hasStatus(this.failure, 404)) {
      return h(Notice, {
        title: "This invite has ended",
        text: "A link seats one person, and ends after an hour or when its table is cancelled. Ask for a new one, or start a match yourself.",
      });
    }
    if (!info) {
      return loading(this.fault);
    }
    const hosts = info.seat_names.filter((_, seat) => !info.open_seats.includes(seat));
    return el(
      "form.sheet.card.stack.invitation",
      this.submits(this.join),
      samplePicture(info.game),
      el("h1", `Play ${titleOf(info.game)} with ${new Intl.ListFormat("en").format(hosts)}`),
      rulesInBrief(info.game),
      tableSettingsWords(info) && el("p.note", tableSettingsWords(info)),
      playerChoice(),
      !account() && nameField(name, (typed) => this.setState({ name: typed })),
      nameFault(this.failure, name),
      el("button.button.primary.large", "Join"),
    );
  }
}
