// Which options a viewer's picks on the board lead to.

/**
 * @typedef {import("../board.js").Option} Option
 *
 * @typedef {object} Spot one of the board's buttons: a cell, a rack's column or a card
 * @property {number} part
 * @property {number} index among the part's buttons
 * @property {string[]} names of the cells or the card that it picks
 */

/** @param {{part: number, name: string}} pick */
function keyOf({ part, name }) {
  return `${part} ${name}`;
}

/** @param {Spot} spot */
function keysOf({ part, names }) {
  return names.map((name) => keyOf({ part, name }));
}

/**
 * Finds the options whose pick of this number is on a spot. A large board asks that of each of its cells.
 * @param {Option[]} options
 * @param {number} step
 * @returns {(spot: Spot) => Option[]}
 */
function byPick(options, step) {
  /** @type {Map<string, Option[]>} */
  const found = new Map();
  for (const option of options) {
    const pick = option.picks?.[step];
    if (pick) {
      found.set(keyOf(pick), [...(found.get(keyOf(pick)) ?? []), option]);
    }
  }
  return (spot) => keysOf(spot).flatMap((key) => found.get(key) ?? []);
}

/**
 * @param {Spot} one
 * @param {Spot} [other]
 */
export function isSame(one, other) {
  return one.part === other?.part && one.index === other.index;
}

export class Picks {
  /**
   * @param {Option[]} options
   * @param {Spot[]} spots all that the board has
   * @param {Spot[]} picked so far
   */
  constructor(options, spots, picked) {
    const shown = new Set(spots.flatMap(keysOf));
    /** @param {Option} option */
    const isPickable = ({ picks }) => !!picks?.length && picks.every((pick) => shown.has(keyOf(pick)));
    this.picked = picked;
    /** Those that need a button. */
    this.plain = options.filter((option) => !isPickable(option));
    this.pickable = options.filter(isPickable);
    const fitting = picked.reduce((left, spot, step) => byPick(left, step)(spot), this.pickable);
    /** Those that the picks so far play. */
    this.complete = fitting.filter(({ picks }) => picks?.length === picked.length);
    /** Those that need a further pick. */
    this.longer = fitting.filter(({ picks = [] }) => picks.length > picked.length);
    /** The options that go on with a spot. */
    this.next = byPick(this.longer, picked.length);
    /** The options that begin with it, whatever has been picked. */
    this.from = byPick(this.pickable, 0);
  }

  /** @param {Spot} spot */
  isPicked(spot) {
    return this.picked.some((other) => isSame(spot, other));
  }

  /** @param {Spot} spot */
  isOpen(spot) {
    return this.isPicked(spot) || this.next(spot).length > 0 || this.from(spot).length > 0;
  }

  /**
   * The picks while something is dragged from this spot to another; none if nothing can be.
   * @param {Spot} spot
   */
  lifting(spot) {
    /** @type {(options: Option[], count: number) => boolean} */
    const goesOn = (options, count) => options.some(({ picks = [] }) => picks.length > count);
    if (isSame(spot, this.picked.at(-1)) && this.longer.length) {
      return this.picked;
    }
    if (goesOn(this.next(spot), this.picked.length + 1)) {
      return [...this.picked, spot];
    }
    return goesOn(this.from(spot), 1) ? [spot] : [];
  }

  /**
   * The picks after a click on this spot.
   * @param {Spot} spot
   */
  after(spot) {
    if (this.next(spot).length) {
      return [...this.picked, spot];
    }
    if (isSame(spot, this.picked.at(-1))) {
      // The second half of a double tap must not close the choice that the first has opened.
      return this.longer.length ? [] : this.picked;
    }
    return this.from(spot).length ? [spot] : [];
  }

  /** Whether some picks will leave a choice between options, which takes buttons. */
  get mayAsk() {
    const paths = this.pickable.map(({ picks = [] }) => picks.map(keyOf));
    const whole = new Set(paths.map((path) => path.join("\n")));
    return (
      whole.size < paths.length ||
      paths.some((path) => path.some((_, count) => whole.has(path.slice(0, count).join("\n"))))
    );
  }
}
