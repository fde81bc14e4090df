import { el, h } from "../lib/html.js";
import { site, titleOf } from "../lib/server-info.js";
import { tableSettingsWords } from "../match/wording.js";
import { tableToken } from "../table/tokens.js";
import { CopyField, loopbackWarning } from "./copy-field.js";
import { playerList } from "./player-list.js";
import { samplePicture } from "./thumbnail.js";

/** @typedef {import("../table/table.js").TableInfo} TableInfo */

/**
 * A table with open seats. Its host sees the link to each.
 * @param {TableInfo} info
 */
export function waitingRoom(info) {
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
  return el(
    "div.sheet.card.stack.invitation",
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
    ),
  );
}
