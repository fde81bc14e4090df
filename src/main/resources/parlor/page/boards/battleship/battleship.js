import { classes, el, h, range } from "../../lib/html.js";
import { CellButtons } from "../cell-buttons.js";
import { at, drawing } from "../drawing.js";
import { FleetPlacement } from "./fleet-placement.js";
import { LENGTHS, SIZE, cellName, seaBoard, seaShapes, shipOn, shipShape } from "./sea.js";

/**
 * @typedef {import("./sea.js").Sea} Sea
 * @typedef {{seas: Sea[]}} View
 */

/**
 * A sea with its fleet beside it, where a ship is drawn hollow once it has sunk.
 * @param {Sea} sea
 * @param {number} seat the two are mirrored, so that they fill a square
 */
function seaAndFleet(sea, seat) {
  const fleet = Object.keys(LENGTHS).map((name, index) =>
    at(
      0,
      index * 12,
      shipShape({ name, at: "A1", direction: "right" }, sea.sunk.includes(name) ? "lost" : "afloat"),
    ),
  );
  return at(0, seat * 104, [
    at(seat * 104, 0, seaShapes(sea)),
    at(seat ? 12 : 116, 7, el("g", { transform: "scale(1.5)" }, fleet)),
  ]);
}

/**
 * @param {import("../board.js").BoardProps<View>} props
 * @param {number} owner
 */
function seaPanel({ view, names, seat, turn }, owner) {
  const sea = view.seas[owner];
  const title = owner === seat ? "Your fleet" : `${names[owner]}’s fleet`;
  const shots = new Map(sea.shots.map((shot) => [shot.at, shot.outcome]));
  const cells = h(CellButtons, {
    label: title,
    columns: SIZE,
    rows: SIZE,
    describe: (cell) =>
      [cellName(cell), shipOn(sea.ships ?? [], cell)?.name, shots.get(cellName(cell))]
        .filter(Boolean)
        .join(", "),
    isOpen: (cell) => !!turn && owner !== seat && !shots.has(cellName(cell)),
    onPick: (cell) => turn?.act({ type: "move", move: cellName(cell) }),
    preview: () => el("span.sight"),
  });
  const ships = Object.entries(LENGTHS).map(([name, length]) => {
    const sunk = sea.sunk.includes(name);
    return el(
      "li",
      el(sunk ? "s.ship-name" : "span.ship-name", name),
      el(
        "span.length",
        { class: classes({ placed: !sunk }) },
        range(length).map(() => el("i")),
      ),
      sunk && el("span.unseen", "sunk"),
    );
  });
  return el(
    "section.sea-panel",
    { key: owner },
    el("h2", title, !sea.placed && el("span.note", " is not placed yet")),
    seaBoard(seaShapes(sea), cells),
    el("ul.fleet", ships),
  );
}

/**
 * @param {string} misses
 * @param {string} hits
 * @returns {Sea}
 */
function sampleSea(misses, hits) {
  /** @type {(cells: string, outcome: "miss" | "hit") => import("./sea.js").Shot[]} */
  const shots = (cells, outcome) => cells.split(" ").map((cell) => ({ at: cell, outcome }));
  return { placed: true, sunk: [], shots: [...shots(misses, "miss"), ...shots(hits, "hit")] };
}

/** @type {import("../board.js").Board<View>} */
export default {
  endings: { win: "A whole fleet is sunk." },
  sample: {
    seas: [
      {
        ...sampleSea("A5 E4 H9 J1 C10", "C2 D2"),
        ships: [
          { name: "carrier", at: "B2", direction: "right" },
          { name: "battleship", at: "I4", direction: "down" },
          { name: "cruiser", at: "C7", direction: "right" },
        ],
      },
      sampleSea("B2 D8 G3 I7 E4 C5", "F5 F6 F7"),
    ],
  },
  pause: ({ action }) => (action?.type === "move" ? 350 : 0),

  picture: ({ seas }) => drawing("sea", 204, 204, seas.map(seaAndFleet)),

  apply(view, { kind, player, action, outcome, ship }) {
    if (kind !== "action" || player === null) {
      return view;
    }
    const seas = [...view.seas];
    if (action?.type === "move") {
      const { shots, sunk } = seas[1 - player];
      seas[1 - player] = {
        ...seas[1 - player],
        shots: [...shots, { at: action.move, outcome }],
        sunk: ship ? [...sunk, ship] : sunk,
      };
    } else {
      seas[player] = { ...seas[player], placed: true, ships: action?.ships };
    }
    return { seas };
  },

  InteractiveBoard(props) {
    const { seat, turn } = props;
    if (turn?.question.kind === "place_fleet") {
      return h(FleetPlacement, { turn });
    }
    const owners = seat === null ? [0, 1] : [1 - seat, seat];
    return el(
      "div.seas",
      { class: classes({ seated: seat !== null }) },
      owners.map((owner) => seaPanel(props, owner)),
    );
  },
};
