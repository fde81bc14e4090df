package parlor.games.program.board;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Draws a grid for a terminal: labels, the keys of its pieces, and what those stand for. */
final class GridPicture {
  private static final Map<String, String> OPPOSITE =
      Map.of("top", "bottom", "bottom", "top", "left", "right", "right", "left");

  private final GridPart grid;
  private final boolean isFlipped;
  private final List<Integer> rows;
  private final List<Integer> columns;

  /** From one cell to the next. The column before each is for a bracket. */
  private final int step;

  GridPicture(GridPart grid, boolean isFlipped) {
    this.grid = grid;
    this.isFlipped = isFlipped;
    rows = inOrder(grid.rows.size());
    columns = inOrder(grid.columns.size());
    int widest = isLabelled() ? longest(grid.columns) : 1;
    for (int row : rows) {
      widest = Math.max(widest, longest(columns.stream().map(at -> shown(row, at)).toList()));
    }
    // A row of hexagons is moved by half a step, so theirs is even.
    step = grid.isHex ? (widest + 2) / 2 * 2 : widest + 1;
  }

  private List<Integer> inOrder(int count) {
    return IntStream.range(0, count).mapToObj(n -> isFlipped ? count - 1 - n : n).toList();
  }

  private static int longest(List<String> texts) {
    return texts.stream().mapToInt(String::length).max().orElse(0);
  }

  private boolean isLabelled() {
    return grid.firstNumber.isEmpty();
  }

  /** In a numbered grid, a free cell shows the number that takes it. */
  private String shown(int row, int column) {
    String key = grid.cells.get(row).get(column);
    return key.equals(GridPart.EMPTY) && !isLabelled() ? grid.name(row, column) : key;
  }

  List<String> lines(String heading) {
    List<String> lines = new ArrayList<>(TextLines.wrapped(heading));
    int margin = isLabelled() ? longest(grid.rows) + 1 : 0;
    int room = TextLines.WIDTH - margin - indent(rows.size() - 1) - 1;
    int perBlock = Math.max(1, room / step);
    for (int first = 0; first < columns.size(); first += perBlock) {
      if (first > 0) {
        lines.add("");
      }
      addBlock(lines, columns.subList(first, Math.min(columns.size(), first + perBlock)), margin);
    }
    legend().forEach((owner, items) -> lines.addAll(TextLines.listed(owner, items)));
    return lines;
  }

  private int indent(int line) {
    return grid.isHex ? line * step / 2 : 0;
  }

  /** A grid that is too wide for the screen is drawn in blocks of columns. */
  private void addBlock(List<String> lines, List<Integer> block, int margin) {
    if (isLabelled()) {
      lines.add(
          block.stream()
              .map(column -> StringUtils.leftPad(grid.columns.get(column), step))
              .collect(Collectors.joining("", " ".repeat(margin), "")));
    }
    for (int line = 0; line < rows.size(); line++) {
      int row = rows.get(line);
      String label = isLabelled() ? grid.rows.get(row) : "";
      lines.add(StringUtils.leftPad(label, indent(line) + margin) + cells(row, block));
    }
  }

  private String cells(int row, List<Integer> block) {
    StringBuilder text = new StringBuilder();
    boolean isOpen = false;
    for (int column : block) {
      boolean isMarked = grid.marked.contains(grid.name(row, column));
      // Neighbours that are marked share one pair of brackets.
      text.append(isMarked == isOpen ? ' ' : isMarked ? '[' : ']');
      text.append(StringUtils.leftPad(shown(row, column), step - 1));
      isOpen = isMarked;
    }
    return text.append(isOpen ? "]" : "").toString().stripTrailing();
  }

  private Map<String, List<String>> legend() {
    Map<String, List<String>> byOwner = new LinkedHashMap<>();
    grid.pieces.forEach(
        (key, piece) ->
            byOwner
                .computeIfAbsent(
                    piece.seat().map(seat -> "{" + seat + "}").orElse(""),
                    owner -> new ArrayList<>())
                .add(piece.name().isEmpty() ? key : key + " = " + piece.name()));
    grid.edges.forEach(
        (side, color) ->
            byOwner
                .computeIfAbsent("Edges", owner -> new ArrayList<>())
                .add((isFlipped ? OPPOSITE.get(side) : side) + " " + color));
    return byOwner;
  }
}
