// Laying out a fleet before the first shot.
import { announce } from "../../lib/announce.js";
import { ignoreSecondTap } from "../../lib/double-tap.js";
import { Component, classes, el, h, range } from "../../lib/html.js";
import { CellButtons } from "../cell-buttons.js";
import {
  LENGTHS,
  SIZE,
  cellIndex,
  cellName,
  seaBoard,
  seaShapes,
  shipCells,
  shipOn,
  shipShape,
} from "./sea.js";

/**
 * @typedef {import("./sea.js").Ship} Ship
 * @typedef {{ships: Ship[], chosen: string, direction: Ship["direction"], pointed: number | null, fault: string}} State
 */

const NAMES = Object.keys(LENGTHS);

/**
 * A ship that begins at this cell, or as near to it as the edge of the sea allows.
 * @param {string} name
 * @param {number} cell
 * @param {Ship["direction"]} direction
 * @returns {Ship}
 */
function shipAt(name, cell, direction) {
  const room = SIZE - LENGTHS[name];
  const column = Math.min(cell % SIZE, direction === "right" ? room : SIZE);
  const row = Math.min(Math.floor(cell / SIZE), direction === "down" ? room : SIZE);
  return { name, at: cellName(row * SIZE + column), direction };
}

/** @param {Ship} ship */
function shipWords({ name, direction, at }) {
  return `The ${name} lies ${direction} from ${at}.`;
}

/**
 * The other ship that this one would lie on, if any.
 * @param {Ship} ship
 * @param {Ship[]} ships
 */
function obstacleTo(ship, ships) {
  const others = ships.filter(({ name }) => name !== ship.name);
  return shipCells(ship)
    .map((cell) => shipOn(others, cell))
    .find(Boolean);
}

/** Every fleet is as likely as any other, so an opponent learns nothing from how it was made. */
function randomFleet() {
  for (;;) {
    const ships = NAMES.map((name) => {
      const along = Math.floor(Math.random() * (SIZE - LENGTHS[name] + 1));
      const across = Math.floor(Math.random() * SIZE);
      return Math.random() < 0.5
        ? shipAt(name, across * SIZE + along, "right")
        : shipAt(name, along * SIZE + across, "down");
    });
    if (!ships.some((ship) => obstacleTo(ship, ships))) {
      return ships;
    }
  }
}

/** @extends {Component<{turn: import("../board.js").Turn}, State>} */
export class FleetPlacement extends Component {
  /** @type {State} */
  state = {
    ships: [],
    chosen: NAMES[0],
    direction: "right",
    pointed: null,
    fault: "",
    ...this.props.turn.readDraft(),
  };

  /** @param {Pick<State, "ships" | "chosen" | "direction">} layout */
  lay(layout) {
    this.props.turn.storeDraft(layout);
    this.setState({ ...layout, pointed: null, fault: "" });
  }

  /** @param {string} name */
  placed(name) {
    return this.state.ships.find((ship) => ship.name === name);
  }

  /** @param {string} name */
  choose(name) {
    this.setState({
      chosen: name,
      direction: this.placed(name)?.direction ?? this.state.direction,
      fault: "",
    });
  }

  /** @param {Ship} ship */
  put(ship) {
    const obstacle = obstacleTo(ship, this.state.ships);
    if (obstacle) {
      this.setState({ fault: `The ${obstacle.name} is in the way.` });
      return;
    }
    const ships = [...this.state.ships.filter(({ name }) => name !== ship.name), ship];
    const next = this.placed(ship.name)
      ? null
      : NAMES.find((name) => ships.every((other) => other.name !== name));
    this.lay({ ships, chosen: next ?? ship.name, direction: ship.direction });
    announce(shipWords(ship));
  }

  /** @param {number} cell */
  pick = (cell) => {
    const { ships, chosen, direction } = this.state;
    const there = shipOn(ships, cell);
    if (there && there.name !== chosen) {
      this.choose(there.name);
    } else {
      ignoreSecondTap();
      this.put(shipAt(chosen, cell, direction));
    }
  };

  rotate = () => {
    const direction = this.state.direction === "right" ? "down" : "right";
    const ship = this.placed(this.state.chosen);
    if (ship) {
      this.put(shipAt(ship.name, cellIndex(ship.at), direction));
    } else {
      const { ships, chosen } = this.state;
      this.props.turn.storeDraft({ ships, chosen, direction });
      this.setState({ direction });
    }
  };

  shuffle = () => {
    const ships = randomFleet();
    this.lay({ ships, chosen: ships[0].name, direction: ships[0].direction });
    announce(ships.map(shipWords).join(" "));
  };

  render() {
    const { turn } = this.props;
    const { ships, chosen, direction, fault } = this.state;
    /** @param {KeyboardEvent} press */
    const onKeyDown = (press) =>
      press.key.toLowerCase() === "r" && !press.ctrlKey && !press.metaKey && this.rotate();
    return el(
      "div.placing",
      { onKeyDown },
      this.sea(),
      el(
        "div.stack",
        el(
          "div.dock",
          { role: "group", "aria-label": "Your ships" },
          NAMES.map((name) => this.shipButton(name)),
        ),
        el(
          fault ? "p.fault" : "p.note",
          { role: "status" },
          fault ||
            (ships.length < NAMES.length
              ? `Pick a cell to ${this.placed(chosen) ? "move" : "place"} the ${chosen}, pointing ${direction}.`
              : `Press Ready, or pick a cell to move the ${chosen}.`),
        ),
        el(
          "div.row.fill",
          el("button.button", { onClick: this.rotate, "aria-keyshortcuts": "R" }, "Rotate"),
          el("button.button", { onClick: this.shuffle }, "Random fleet"),
          el(
            "button.button.primary",
            {
              disabled: ships.length < NAMES.length,
              onClick: () => turn.act({ type: "place_fleet", ships }),
            },
            "Ready",
          ),
        ),
      ),
    );
  }

  sea() {
    const { ships, chosen, direction, pointed } = this.state;
    const preview = pointed !== null && !shipOn(ships, pointed) && shipAt(chosen, pointed, direction);
    const shipShapes = ships.map((ship) => shipShape(ship, classes({ chosen: ship.name === chosen })));
    return seaBoard(
      seaShapes({ placed: false, shots: [], sunk: [] }, [
        shipShapes,
        preview && shipShape(preview, obstacleTo(preview, ships) ? "ghost blocked" : "ghost"),
      ]),
      h(CellButtons, {
        label: "Your sea",
        columns: SIZE,
        rows: SIZE,
        describe: (cell) => `${cellName(cell)}, ${shipOn(ships, cell)?.name ?? "water"}`,
        isOpen: () => true,
        onPick: this.pick,
        onPoint: (cell) => this.setState({ pointed: cell }),
      }),
    );
  }

  /** @param {string} name */
  shipButton(name) {
    return el(
      "button.chip",
      { "aria-pressed": name === this.state.chosen, onClick: () => this.choose(name) },
      el("span.ship-name", name),
      el(
        "span.length",
        { class: classes({ placed: this.placed(name) }) },
        range(LENGTHS[name]).map(() => el("i")),
      ),
      el("span.unseen", `${LENGTHS[name]} cells${this.placed(name) ? ", placed" : ""}`),
    );
  }
}
