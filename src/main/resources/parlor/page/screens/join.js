// Taking the seat that an invite link offers.
import { boardOf } from "../boards/index.js";
import { faultLine, nameField } from "../components/fields.js";
import { Notice, loading } from "../components/notice.js";
import { samplePicture } from "../components/thumbnail.js";
import { get, hasStatus, messageOf, post } from "../lib/api.js";
import { Component, el, h } from "../lib/html.js";
import { redirect, setTitle } from "../lib/router.js";
import { titleOf } from "../lib/server-info.js";
import { readStored, writeStored } from "../lib/storage.js";
import { tableSettingsWords } from "../match/wording.js";
import { playerName } from "../table/table.js";
import { storeTableToken, tableTokens } from "../table/tokens.js";

/** @typedef {import("../table/table.js").TableInfo} TableInfo */

/** @extends {Component<import("../lib/router.js").ScreenProps, {info?: TableInfo, name: string, busy: boolean, usedUp: boolean, fault: string}>} */
export default class JoinScreen extends Component {
  /** @type {{info?: TableInfo, name: string, busy: boolean, usedUp: boolean, fault: string}} */
  state = { name: readStored("name", ""), busy: false, usedUp: false, fault: "" };
  code = this.props.params.code;

  componentDidMount() {
    const taken = tableTokens().find(({ invite }) => invite === this.code);
    if (taken) {
      storeTableToken(taken);
      redirect(`/tables/${taken.table}`);
    } else {
      setTitle("Invitation");
      get(`/api/invites/${this.code}`).then((info) => this.setState({ info }), this.refused);
    }
  }

  /** @param {unknown} failure */
  refused = (failure) =>
    this.setState({ busy: false, usedUp: hasStatus(failure, 404), fault: messageOf(failure) });

  /** @param {SubmitEvent} submit */
  join = (submit) => {
    submit.preventDefault();
    if (!this.state.busy) {
      writeStored("name", this.state.name);
      this.setState({ busy: true, fault: "" });
      post(`/api/invites/${this.code}`, { name: playerName() }).then(({ table, token }) => {
        storeTableToken({ table, token, invite: this.code, playing: this.state.info?.game });
        redirect(`/tables/${table}`);
      }, this.refused);
    }
  };

  render() {
    const { info, name, usedUp, fault } = this.state;
    if (usedUp) {
      return h(Notice, {
        title: "This invite is used up",
        text: "A link seats one person, and lasts an hour. Ask for a new one, or start a match yourself.",
      });
    }
    if (!info) {
      return loading(fault);
    }
    const hosts = info.seat_names.filter((_, seat) => !info.open_seats.includes(seat));
    const isOwn = tableTokens().some(({ invites }) => invites?.includes(this.code));
    return el(
      "form.sheet.card.stack.invitation",
      { onSubmit: this.join },
      samplePicture(info.game),
      el("h1", `Play ${titleOf(info.game)} with ${new Intl.ListFormat("en").format(hosts)}`),
      el("p.note", [boardOf(info.game).rules, tableSettingsWords(info)].filter(Boolean).join(" ")),
      isOwn &&
        el(
          "p.warning",
          "You made this invite. Send it to your friend, or join to play both seats in two tabs.",
        ),
      nameField(name, (typed) => this.setState({ name: typed })),
      faultLine(fault),
      el("button.button.primary.large", "Join"),
    );
  }
}
