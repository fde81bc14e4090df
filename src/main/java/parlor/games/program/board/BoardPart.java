package parlor.games.program.board;

import java.util.List;

/** One part of a board. Reading it has checked it. */
interface BoardPart {
  /**
   * The part for a terminal.
   *
   * @param heading whose it is and what it is called; may be empty
   */
  List<String> lines(String heading, int viewer);

  /** Whether an option can pick a cell or a card of this name here. */
  default boolean has(String name) {
    return false;
  }
}
