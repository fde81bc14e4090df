package parlor.games.tictactoe;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A tic-tac-toe position. Bit {@code n} of a seat's marks is cell {@code n}.
 *
 * @param last the cell that was marked last
 */
public record Grid(int crosses, int noughts, @Nullable Integer last) {
  static final int CELLS = 9;
  static final Grid EMPTY = new Grid(0, 0, null);

  // In octal each digit is a row.
  private static final int[] LINES = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};

  static Grid of(JsonNode view) {
    Grid grid = EMPTY;
    for (int cell = 0; cell < CELLS; cell++) {
      JsonNode owner = view.path("board").path(cell);
      if (owner.isNumber()) {
        grid = grid.mark(owner.intValue(), cell);
      }
    }
    return grid;
  }

  Grid mark(int seat, int cell) {
    return seat == 0
        ? new Grid(crosses | (1 << cell), noughts, cell)
        : new Grid(crosses, noughts | (1 << cell), cell);
  }

  int marks() {
    return Integer.bitCount(crosses | noughts);
  }

  int mover() {
    return marks() % 2;
  }

  @Nullable Integer owner(int cell) {
    if (isFree(cell)) {
      return null;
    }
    return (noughts >> cell) & 1;
  }

  boolean isFree(int cell) {
    return ((crosses | noughts) & (1 << cell)) == 0;
  }

  List<Integer> freeCells() {
    return IntStream.range(0, CELLS).filter(this::isFree).boxed().toList();
  }

  boolean hasWon(int seat) {
    return completed(seat) != 0;
  }

  /** The cells of every completed line. */
  List<Integer> winningLine() {
    int cells = completed(0) | completed(1);
    return IntStream.range(0, CELLS).filter(cell -> (cells & (1 << cell)) != 0).boxed().toList();
  }

  /** The first and the last cell of one completed line, or none. */
  List<Integer> winningEnds() {
    return IntStream.of(LINES)
        .filter(line -> (crosses & line) == line || (noughts & line) == line)
        .limit(1)
        .flatMap(line -> IntStream.of(Integer.lowestOneBit(line), Integer.highestOneBit(line)))
        .mapToObj(Integer::numberOfTrailingZeros)
        .toList();
  }

  private int completed(int seat) {
    int marks = seat == 0 ? crosses : noughts;
    int cells = 0;
    for (int line : LINES) {
      if ((marks & line) == line) {
        cells |= line;
      }
    }
    return cells;
  }
}
