package parlor.games.program.board;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import parlor.base.Spelling;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/** A grid of squares or of hexagons, with the pieces on it. */
final class GridPart implements BoardPart {
  static final String EMPTY = ".";
  static final String HOLE = " ";

  private static final int MAX_SIDE = 26;
  private static final Pattern ROW = Pattern.compile("[ -~]+");
  private static final Pattern KEY = Pattern.compile(" |[!-~]{1,3}");
  private static final Pattern LABEL = Pattern.compile("[A-Za-z0-9]{1,3}");
  private static final List<String> SIDES = List.of("top", "bottom", "left", "right");
  private static final List<String> STYLES = List.of("plain", "checkered", "green", "wood", "rack");
  private static final List<String> PIECE_FIELDS =
      List.of("shape", "color", "text", "name", "seat");
  private static final List<String> SHAPES =
      List.of(
          "disc ring cross square diamond triangle star dot king queen rook bishop knight pawn text"
              .split(" "));

  /** What a key in the cells stands for. */
  record PieceKind(String name, Optional<Integer> seat) {}

  final boolean isHex;
  final List<List<String>> cells;
  final List<String> columns;
  final List<String> rows;
  final OptionalInt firstNumber;
  final Map<String, PieceKind> pieces = new LinkedHashMap<>();
  final Map<String, String> edges = new LinkedHashMap<>();
  final List<Integer> flipFor;

  /** The highlighted cells or, without any, those of the last move. */
  final List<String> marked;

  private final Set<String> names = new HashSet<>();

  GridPart(ReplyPart part, boolean isHex, int seats) {
    BoardFields.allowInPart(
        part,
        "cells pieces columns rows numbered style edges last highlight line flip_for".split(" "));
    this.isHex = isHex;
    cells = cells(part.get("cells"));
    columns = labels(part, "columns", cells.get(0).size(), n -> Character.toString('a' + n));
    rows = labels(part, "rows", cells.size(), n -> String.valueOf(n + 1));
    firstNumber = part.find("numbered").stream().mapToInt(first -> first.whole(0, 1)).findFirst();
    collectNames(part);
    part.find("style")
        .ifPresent(style -> BoardFields.oneOf(style, isHex ? STYLES.subList(0, 4) : STYLES));
    part.find("pieces").ifPresent(all -> readPieces(all, seats));
    part.find("edges").ifPresent(this::readEdges);
    flipFor = part.each("flip_for").stream().map(seat -> seat.whole(0, seats - 1)).toList();
    part.find("line").ifPresent(ends -> BoardFields.list(ends, 2, 2));
    BoardFields.names(part, "line", this::has, "cells");
    List<String> last = BoardFields.names(part, "last", this::has, "cells");
    List<String> highlight = BoardFields.names(part, "highlight", this::has, "cells");
    marked = highlight.isEmpty() ? last : highlight;
  }

  private static List<List<String>> cells(ReplyPart grid) {
    List<List<String>> cells = new ArrayList<>();
    for (ReplyPart row : BoardFields.list(grid, 1, MAX_SIDE)) {
      List<String> keys = keys(row);
      int width = cells.isEmpty() ? Math.min(keys.size(), MAX_SIDE) : cells.get(0).size();
      if (keys.size() != width) {
        throw ContractViolation.malformed(
            "\"%s\" has %d cells, but rows must be equally long, and have at most %d"
                .formatted(row.path(), keys.size(), MAX_SIDE));
      }
      cells.add(keys);
    }
    return cells;
  }

  private static List<String> keys(ReplyPart row) {
    if (!row.node().isArray()) {
      return List.of(BoardFields.matching(row, ROW, "a list, or a row of ASCII text").split(""));
    }
    return BoardFields.list(row, 1, MAX_SIDE).stream()
        .map(key -> BoardFields.matching(key, KEY, "\".\", \" \" or up to 3 ASCII characters"))
        .toList();
  }

  private static List<String> labels(
      ReplyPart part, String field, int count, IntFunction<String> usual) {
    if (part.find(field).isEmpty()) {
      return IntStream.range(0, count).mapToObj(usual).toList();
    }
    return BoardFields.list(part.get(field), count, count).stream()
        .map(label -> BoardFields.matching(label, LABEL, "text of 1 to 3 letters or digits"))
        .toList();
  }

  private void collectNames(ReplyPart part) {
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < columns.size(); column++) {
        if (!cells.get(row).get(column).equals(HOLE) && !names.add(name(row, column))) {
          throw ContractViolation.malformed(
              "two cells of \"%s\" have the name %s"
                  .formatted(part.path(), Spelling.quote(name(row, column))));
        }
      }
    }
    if (names.isEmpty()) {
      throw ContractViolation.malformed(
          "\"" + part.path() + "\" has no cell: an empty one is \".\", and a space is none");
    }
  }

  private void readPieces(ReplyPart all, int seats) {
    for (String key : (Iterable<String>) all.object()::fieldNames) {
      if (!KEY.matcher(key).matches() || key.equals(EMPTY) || key.equals(HOLE)) {
        throw ContractViolation.malformed(
            "\"%s\" has the key %s, but a piece's is up to 3 ASCII characters, and not \".\""
                .formatted(all.path(), Spelling.quote(key)));
      }
      ReplyPart piece = all.get(key);
      BoardFields.allow(piece, PIECE_FIELDS);
      String shape =
          piece.find("shape").map(word -> BoardFields.oneOf(word, SHAPES)).orElse("disc");
      String looks =
          String.join(
              " ",
              piece.find("color").map(BoardFields::color).orElse(""),
              shape.equals("text") ? "" : shape,
              piece.find("text").map(text -> BoardFields.text(text, 3)).orElse(""));
      pieces.put(
          key,
          new PieceKind(
              piece
                  .find("name")
                  .map(name -> BoardFields.text(name, 40))
                  .orElse(StringUtils.normalizeSpace(looks)),
              piece.find("seat").map(seat -> seat.whole(0, seats - 1))));
    }
  }

  private void readEdges(ReplyPart colors) {
    BoardFields.allow(colors, SIDES);
    for (String side : SIDES) {
      colors.find(side).ifPresent(color -> edges.put(side, BoardFields.color(color)));
    }
  }

  String name(int row, int column) {
    return firstNumber.isPresent()
        ? String.valueOf(firstNumber.getAsInt() + row * columns.size() + column)
        : columns.get(column) + rows.get(row);
  }

  @Override
  public boolean has(String name) {
    return names.contains(name);
  }

  @Override
  public List<String> lines(String heading, int viewer) {
    return new GridPicture(this, flipFor.contains(viewer)).lines(heading);
  }
}
