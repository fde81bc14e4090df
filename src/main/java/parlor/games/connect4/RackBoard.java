package parlor.games.connect4;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import parlor.base.Json;

/** A view's rack as board data. */
final class RackBoard {
  private static final ObjectNode LOOKS =
      Json.object(
          """
          {"kind": "grid", "style": "rack",
           "columns": ["0", "1", "2", "3", "4", "5", "6"], "rows": ["5", "4", "3", "2", "1", "0"],
           "pieces": {"X": {"color": "red", "name": "Red", "seat": 0},
                      "O": {"color": "yellow", "name": "Yellow", "seat": 1}}}
          """);

  /** Rows and columns from one disc of a line to the next. */
  private static final int[][] DIRECTIONS = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

  private RackBoard() {}

  static String name(int row, int column) {
    return "" + column + row;
  }

  static ObjectNode of(JsonNode view) {
    Rack rack = Rack.of(view);
    ObjectNode part = Json.object().setAll(LOOKS);
    ArrayNode rows = part.putArray("cells");
    for (int row = Rack.ROWS - 1; row >= 0; row--) {
      StringBuilder cells = new StringBuilder();
      for (int column = 0; column < Rack.COLUMNS; column++) {
        Integer owner = rack.owner(row, column);
        cells.append(owner == null ? '.' : Connect4.MARKS.charAt(owner));
      }
      rows.add(cells.toString());
    }
    if (view.hasNonNull("last_move")) {
      int column = view.path("last_move").intValue();
      int row = rack.height(column) - 1;
      part.putArray("last").add(name(row, column));
      addWinningLine(part, rack.winningDiscs(), row, column);
    }
    return part;
  }

  /** A line that wins goes through the last disc. */
  private static void addWinningLine(ObjectNode part, long winning, int row, int column) {
    for (int[] step : DIRECTIONS) {
      int back = reach(winning, row, column, -step[0], -step[1]);
      int on = reach(winning, row, column, step[0], step[1]);
      if (back + 1 + on >= 4) {
        part.putArray("line")
            .add(name(row - back * step[0], column - back * step[1]))
            .add(name(row + on * step[0], column + on * step[1]));
      }
    }
  }

  private static int reach(long discs, int row, int column, int up, int right) {
    int nextRow = row + up;
    int nextColumn = column + right;
    boolean goesOn =
        nextRow >= 0
            && nextRow < Rack.ROWS
            && nextColumn >= 0
            && nextColumn < Rack.COLUMNS
            && (discs & Rack.bit(nextRow, nextColumn)) != 0;
    return goesOn ? 1 + reach(discs, nextRow, nextColumn, up, right) : 0;
  }
}
