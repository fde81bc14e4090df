// Cards to play from, or to look at.
import { classes, el } from "../../lib/html.js";
import { drawing } from "../drawing.js";
import { CARD_HEIGHT, cardShape } from "./card-face.js";
import { cardsDrawing, cardsLayout } from "./cards-drawing.js";
import { headingOf } from "./parts.js";
import { isSame } from "./picks.js";
import { boxStyle, spotButtons } from "./spot-buttons.js";

/** @typedef {import("./spot-buttons.js").Play} Play */

/** @param {number} count */
function cardsWords(count) {
  return count === 1 ? "1 card" : `${count || "no"} cards`;
}

/**
 * @param {import("./parts.js").Part} cards
 * @param {number} part its index
 * @param {import("./parts.js").Viewer} viewer
 * @returns {import("./spot-buttons.js").PlacedPart}
 */
export function cardsPart(cards, part, viewer) {
  const isOwn = cards.seat === viewer.seat && viewer.seat !== null;
  const isOthers = typeof cards.seat === "number" && !isOwn;
  const layout = cardsLayout(cards, viewer.names, isOthers);
  const { laid, count, isPile, isFaceDown } = layout;
  const heading = headingOf(cards, viewer);
  const isUnseen = laid.every(({ card }) => !card);
  const spots = (isUnseen ? [] : laid).map(({ card, row, column, x, y, width }, index) => ({
    part,
    index,
    names: card ? [card.name] : [],
    row,
    column,
    box: { x, y, width, height: CARD_HEIGHT },
    words: [card?.words ?? "face down", card?.caption, isPile && `top of ${cardsWords(count)}`]
      .filter(Boolean)
      .join(", "),
  }));

  /** @param {Play} play */
  function states({ picks, lifted }) {
    const open = spots.map((spot) => picks.isOpen(spot));
    return (/** @type {number} */ index) =>
      isUnseen
        ? {}
        : {
            playable: open[index],
            unplayable: !open[index] && open.includes(true),
            target: picks.picked.length && picks.next(spots[index]).length,
            selected: picks.isPicked(spots[index]),
            lifted: isSame(spots[index], lifted),
          };
  }

  const captions = laid.map(
    ({ card, x, y }) =>
      card?.caption &&
      el(
        "span.card-caption.name",
        {
          "aria-hidden": true,
          style: boxStyle({ x: x - 13, y: y + CARD_HEIGHT, width: 126, height: 34 }, layout),
        },
        card.caption,
      ),
  );
  const spoken = `${heading || "Cards"}: ${cardsWords(count)}${count ? ", face down" : ""}`;
  return {
    spots,
    carried: ({ index }) => drawing("data-cards", 100, CARD_HEIGHT, cardShape(laid[index].card)),
    draw: (play) =>
      el(
        "div.part.card-part",
        { "data-part": part, class: classes({ others: isOthers, own: isOwn, wrapped: layout.rows > 1 }) },
        heading && el("p.part-heading.name", heading),
        el(
          "div.board",
          {
            style: { "--cards": layout.width / 100 },
            ...(isUnseen && { role: "img", "aria-label": spoken }),
          },
          cardsDrawing(cards, layout, play && states(play)),
          captions,
          (isPile || isFaceDown) && count > 0 && el("span.card-count", { "aria-hidden": true }, count),
          play &&
            !isUnseen &&
            spotButtons(
              {
                part: cards,
                label: heading || "Cards",
                spots,
                layout,
                canLift: (spot) => play.picks.from(spot).length > 0,
              },
              play,
            ),
        ),
      ),
  };
}
