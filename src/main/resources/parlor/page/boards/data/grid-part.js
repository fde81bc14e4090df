// A grid to play on.
import { classes, el } from "../../lib/html.js";
import { at, drawing } from "../drawing.js";
import { withNames } from "../placeholders.js";
import { fittedPiece, gridDrawing } from "./grid-drawing.js";
import { gridLayout } from "./grid-layout.js";
import { headingOf } from "./parts.js";
import { pieceOfSeat } from "./pieces.js";
import { spotButtons } from "./spot-buttons.js";

/**
 * @typedef {import("./grid-layout.js").GridLayout} GridLayout
 * @typedef {import("./spot-buttons.js").PlacedSpot} PlacedSpot
 * @typedef {import("./spot-buttons.js").Play} Play
 * @typedef {import("../board.js").Option} Option
 */

const HEX_HEIGHT = 115.4;

/** @param {GridLayout} layout */
function cellSpots({ cells, isHex, isNumbered }) {
  const height = isHex ? HEX_HEIGHT : 100;
  return cells.map(({ name, piece, row, column, x, y }) => ({
    names: [name],
    row,
    column,
    box: { x: x - 50, y: y - height / 2, width: 100, height },
    words: `${isNumbered ? "Cell " : ""}${name}, ${piece?.name ?? "empty"}`,
  }));
}

/** @param {GridLayout} layout */
function columnSpots({ cells, area }) {
  const columns = [...new Set(cells.map(({ column }) => column))].sort((one, other) => one - other);
  return columns.map((column) => {
    const upwards = cells.filter((cell) => cell.column === column).reverse();
    const pieces = upwards.flatMap(({ piece }) => piece?.name ?? []);
    return {
      names: upwards.map(({ name }) => name),
      row: 0,
      column,
      box: { x: upwards[0].x - 50, y: area.top, width: 100, height: area.bottom - area.top },
      words: `Column ${upwards[0].columnLabel}, ${pieces.join(", ") || "empty"}`,
    };
  });
}

/**
 * @param {import("./parts.js").Part} grid
 * @param {number} part its index
 * @param {import("./parts.js").Viewer} viewer
 * @returns {import("./spot-buttons.js").PlacedPart}
 */
export function gridPart(grid, part, viewer) {
  const layout = gridLayout(grid, viewer.seat);
  const heading = headingOf(grid, viewer);
  const ratio = layout.width / layout.height;
  const own = pieceOfSeat([grid], viewer.seat);
  const spots = (layout.isRack ? columnSpots(layout) : cellSpots(layout)).map((spot, index) => ({
    ...spot,
    part,
    index,
    words: withNames(spot.words, viewer.names),
  }));
  /** @param {{part: number, name: string}} [pick] */
  const cellAt = (pick) => (pick?.part === part ? layout.byName.get(pick.name) : undefined);
  /** @param {import("./picks.js").Spot} [spot] */
  const cellOf = (spot) => cellAt(spot && { part: spot.part, name: spot.names[0] });

  /** @param {Option | null} [option] the piece that it puts down, as far as the page can tell */
  function landing(option) {
    const picks = option?.picks ?? [];
    const cell = cellAt(picks.at(-1));
    const piece = picks.length > 1 ? (cellAt(picks.at(-2))?.piece ?? own) : !cell?.piece && own;
    return cell && piece ? { cell, piece } : undefined;
  }

  /** @param {Play} play */
  function hints({ picks, lifted, sent }) {
    const step = picks.picked.length;
    /** @type {(isLast: boolean) => import("./grid-layout.js").Cell[]} */
    const offered = (isLast) => [
      ...new Set(
        picks.longer.flatMap(
          ({ picks: path = [] }) => ((path.length === step + 1) === isLast && cellAt(path[step])) || [],
        ),
      ),
    ];
    return {
      seat: viewer.seat,
      movable: offered(false),
      targets: offered(true),
      selected: picks.picked.flatMap((spot) => cellOf(spot) ?? []),
      lifted: cellOf(lifted),
      sent: landing(sent),
    };
  }

  /** @type {(spot: PlacedSpot, play: Play) => import("../../lib/html.js").Content} */
  function preview(spot, { picks }) {
    const put = landing(picks.next(spot).find((option) => option.picks?.length === picks.picked.length + 1));
    const { y, height } = spot.box;
    return (
      put &&
      drawing(
        `preview.style-${layout.style}`,
        100,
        height,
        at(0, put.cell.y - 50 - y, fittedPiece(layout, put.piece)),
      )
    );
  }

  return {
    spots,
    ratio,
    carried(spot) {
      const piece = cellOf(spot)?.piece;
      return piece && drawing(`style-${layout.style}`, 100, 100, fittedPiece(layout, piece));
    },
    draw: (play) =>
      el(
        "div.board",
        { "data-part": part, class: classes({ hexagonal: layout.isHex }), style: { "--ratio": ratio } },
        heading && el("p.part-heading.name", heading),
        gridDrawing(grid, layout, play && hints(play)),
        play &&
          spotButtons(
            {
              part: grid,
              label: layout.isRack
                ? `${heading || "Columns"}, each read from the bottom`
                : heading || "Board",
              spots,
              layout,
              canLift: (spot) => play.picks.lifting(spot).length > 0,
              preview: (spot) => preview(spot, play),
            },
            play,
          ),
      ),
  };
}
