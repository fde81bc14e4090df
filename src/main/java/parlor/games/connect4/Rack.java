package parlor.games.connect4;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A Connect-4 position as two bitboards. A column takes seven bits from the bottom up; the seventh
 * stays empty, so that no line runs from one column into the next.
 *
 * @param last the column that was played last
 */
record Rack(long first, long second, @Nullable Integer last) {
  static final int COLUMNS = 7;
  static final int ROWS = 6;
  static final int CELLS = COLUMNS * ROWS;
  static final Rack EMPTY = new Rack(0, 0, null);

  private static final int STRIDE = ROWS + 1;
  private static final int[] DIRECTIONS = {1, STRIDE, STRIDE - 1, STRIDE + 1};
  private static final long BOTTOM =
      IntStream.range(0, COLUMNS).mapToLong(column -> bit(0, column)).sum();
  private static final long BOARD = BOTTOM * column(0);

  static Rack of(JsonNode view) {
    Rack rack = EMPTY;
    for (int row = 0; row < ROWS; row++) {
      for (int column = 0; column < COLUMNS; column++) {
        JsonNode owner = view.path("board").path(row).path(column);
        if (owner.isNumber()) {
          rack = rack.drop(owner.intValue(), column);
        }
      }
    }
    return rack;
  }

  static long bit(int row, int column) {
    return 1L << (column * STRIDE + row);
  }

  static long column(int column) {
    return ((1L << ROWS) - 1) << (column * STRIDE);
  }

  static long row(int row) {
    return BOTTOM << row;
  }

  /** The lowest free cell of each column that has one. */
  static long playable(long taken) {
    return (taken + BOTTOM) & BOARD;
  }

  /** The free cells that would give these discs four in a row. */
  static long threats(long discs, long taken) {
    long cells = 0;
    for (int step : DIRECTIONS) {
      long twoBefore = (discs << step) & (discs << (2 * step));
      long twoAfter = (discs >> step) & (discs >> (2 * step));
      cells |= twoBefore & ((discs << (3 * step)) | (discs >> step));
      cells |= twoAfter & ((discs >> (3 * step)) | (discs << step));
    }
    return cells & BOARD & ~taken;
  }

  Rack drop(int seat, int column) {
    long disc = bit(height(column), column);
    return seat == 0
        ? new Rack(first | disc, second, column)
        : new Rack(first, second | disc, column);
  }

  long discs(int seat) {
    return seat == 0 ? first : second;
  }

  long taken() {
    return first | second;
  }

  int count() {
    return Long.bitCount(taken());
  }

  int mover() {
    return count() % 2;
  }

  int height(int column) {
    return Long.bitCount(taken() & column(column));
  }

  List<Integer> openColumns() {
    return IntStream.range(0, COLUMNS).filter(column -> height(column) < ROWS).boxed().toList();
  }

  @Nullable Integer owner(int row, int column) {
    if ((taken() & bit(row, column)) == 0) {
      return null;
    }
    return (first & bit(row, column)) != 0 ? 0 : 1;
  }

  /** Every disc that is part of four in a row. */
  long winningDiscs() {
    return fours(first) | fours(second);
  }

  private static long fours(long discs) {
    long cells = 0;
    for (int step : DIRECTIONS) {
      long pairs = discs & (discs >> step);
      long starts = pairs & (pairs >> (2 * step));
      cells |= starts | (starts << step) | (starts << (2 * step)) | (starts << (3 * step));
    }
    return cells;
  }
}
