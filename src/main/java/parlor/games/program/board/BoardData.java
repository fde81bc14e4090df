package parlor.games.program.board;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.game.Game;
import parlor.game.display.Choice;
import parlor.games.ReplyPart;

/**
 * What a view shows, as docs/boards.md describes it. The page draws from the JSON itself; this
 * checks it, draws it for terminals, and finds what options pick.
 */
public final class BoardData {
  /** The fields by which an option says how it is played. */
  public static final List<String> OPTION_FIELDS = List.of("card", "from", "to", "cell", "label");

  private static final int MAX_PARTS = 40;
  private static final List<String> KINDS =
      List.of("grid", "hex", "cards", "dice", "counters", "scores", "text");

  private record Placed(
      int index, Optional<String> id, Optional<Integer> seat, String heading, BoardPart part) {}

  private final List<Placed> parts = new ArrayList<>();

  private BoardData(ReplyPart data, int seats) {
    for (ReplyPart part : BoardFields.list(data, 1, MAX_PARTS)) {
      BoardPart content = content(part, seats);
      Optional<String> id = part.find("id").map(ReplyPart::word);
      if (id.isPresent() && parts.stream().anyMatch(other -> other.id().equals(id))) {
        throw part.get("id").wrong("one that no other part has");
      }
      Optional<Integer> seat = part.find("seat").map(number -> number.whole(0, seats - 1));
      String heading =
          Stream.concat(
                  seat.map(number -> "{" + number + "}").stream(),
                  part.find("label").map(label -> BoardFields.text(label, 60)).stream())
              .collect(Collectors.joining(", "));
      parts.add(new Placed(parts.size(), id, seat, heading, content));
    }
  }

  /** The board of a view that has one. It throws a violation that names what is wrong. */
  public static Optional<BoardData> of(ReplyPart view, int seats) {
    return view.find(Game.BOARD_DATA).map(data -> new BoardData(data, seats));
  }

  private static BoardPart content(ReplyPart part, int seats) {
    return switch (BoardFields.oneOf(part.get("kind"), KINDS)) {
      case "grid" -> new GridPart(part, false, seats);
      case "hex" -> new GridPart(part, true, seats);
      case "cards" -> new CardsPart(part);
      case "dice" -> LinePart.dice(part);
      case "counters" -> LinePart.counters(part);
      case "scores" -> LinePart.scores(part, seats);
      default -> LinePart.sentence(part);
    };
  }

  public List<String> picture(int viewer) {
    return parts.stream().flatMap(one -> one.part().lines(one.heading(), viewer).stream()).toList();
  }

  /**
   * The card and the cells that an option of this seat names. On a board with no cards, or no grid,
   * such a field is only its action's own.
   */
  public List<Choice.Pick> picks(ReplyPart option, int seat) {
    List<Choice.Pick> picks = new ArrayList<>();
    option.find("card").flatMap(card -> pick(card, CardsPart.class, seat)).ifPresent(picks::add);
    boolean isPair = option.find("from").isPresent() && option.find("to").isPresent();
    for (String field : isPair ? List.of("from", "to") : List.of("cell")) {
      option.find(field).flatMap(cell -> pick(cell, GridPart.class, seat)).ifPresent(picks::add);
    }
    return picks;
  }

  /** Of several parts with the name, the seat's own comes first, unless {@code id:name} says. */
  private Optional<Choice.Pick> pick(ReplyPart named, Class<? extends BoardPart> kind, int seat) {
    List<Placed> candidates = parts.stream().filter(one -> kind.isInstance(one.part())).toList();
    if (candidates.isEmpty()) {
      return Optional.empty();
    }
    String[] words = named.node().asText().split(":", 2);
    String name = words[words.length - 1];
    Placed found =
        candidates.stream()
            .filter(one -> words.length == 1 || one.id().equals(Optional.of(words[0])))
            .filter(one -> one.part().has(name))
            .min(Comparator.comparing(one -> !one.seat().equals(Optional.of(seat))))
            .orElseThrow(
                () ->
                    named.wrong(
                        "the name of a %s on the board of seat %d"
                            .formatted(kind == GridPart.class ? "cell" : "card", seat)));
    return Optional.of(new Choice.Pick(found.index(), name));
  }
}
