import { post, withQuery } from "../lib/api.js";
import { el, h } from "../lib/html.js";
import { redirect } from "../lib/router.js";
import { site, titleOf } from "../lib/server-info.js";
import { tableSettingsWords } from "../match/wording.js";
import { tableToken } from "../table/tokens.js";
import { CopyField, loopbackWarning } from "./copy-field.js";
import { faultLine } from "./fields.js";
import { playerList } from "./player-list.js";
import { RequestForm } from "./request-form.js";
import { samplePicture } from "./thumbnail.js";

/** @typedef {import("../table/table.js").TableInfo} TableInfo */

/**
 * A table with open seats. Its host sees the link to each, and whoever sits there can close it.
 * @extends {RequestForm<{info: TableInfo, token?: import("../lib/api.js").Credentials}, {}>}
 */
export class WaitingRoom extends RequestForm {
  cancel = async () => {
    const { info, token } = this.props;
    await post(`/api/tables/${info.id}/matches/${info.match}/cancel`, {}, token);
    redirect(withQuery("/play", { game: info.game }));
  };

  render() {
    const { info } = this.props;
    return el(
      "div.sheet.card.stack.invitation",
      seatsAndInvites(info),
      faultLine(this.fault),
      info.seat !== null &&
        el("button.button", { onClick: () => this.send(this.cancel) }, "Cancel this table"),
    );
  }
}

/** @param {TableInfo} info */
function seatsAndInvites(info) {
  const { game, open_seats: open, seat_names: names } = info;
  const invites = tableToken(info.id)?.invites ?? [];
  const links = open
    .filter((seat) => invites[seat])
    .map((seat) => ({
      key: seat,
      label: open.length > 1 ? `Invite link for seat ${seat + 1}` : "Invite link",
      text: `${site.base_url}/join/${invites[seat]}`,
    }));
  const share = () =>
    navigator.share({ title: `Play ${titleOf(game)} with me`, url: links[0].text }).catch(() => {});
  return [
    samplePicture(game),
    el("h1", links.length ? "Invite a friend" : "Waiting for players"),
    el("p.note", [titleOf(game), tableSettingsWords(info)].filter(Boolean).join(" · ")),
    playerList(
      game,
      names.map((name, seat) => ({
        name: open.includes(seat) ? "Open seat" : name,
        vacant: open.includes(seat),
        own: seat === info.seat,
      })),
    ),
    links.map((link) => h(CopyField, link)),
    links.length === 1 && "share" in navigator && el("button.button.primary", { onClick: share }, "Share"),
    links.length > 0 && loopbackWarning(),
    !links.length &&
      info.seat !== null &&
      el("p.note", "The invite links are on the device that made the table."),
    el(
      "p.note",
      `${links.length ? "A link seats one person. " : ""}The match starts when every seat is taken.`,
      links.length > 0 && [
        " ",
        el("a", { href: `/join/${invites[links[0].key]}?second`, target: "_blank" }, "Two at this computer?"),
      ],
    ),
  ];
}
