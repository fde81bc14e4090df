package parlor.games.program.board;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import parlor.games.ReplyPart;

/** Dice, counters, scores or a sentence: nothing is picked there, and a terminal gets one line. */
record LinePart(String text) implements BoardPart {
  private static final int MAX_ITEMS = 60;

  static LinePart dice(ReplyPart part) {
    BoardFields.allowInPart(part, "dice");
    return new LinePart(
        BoardFields.list(part.get("dice"), 0, MAX_ITEMS).stream()
            .map(die -> die.node().isNull() ? "[?]" : "[" + die.whole(0, 99) + "]")
            .collect(Collectors.joining(" ")));
  }

  static LinePart counters(ReplyPart part) {
    BoardFields.allowInPart(part, "counters");
    return new LinePart(
        BoardFields.list(part.get("counters"), 0, MAX_ITEMS).stream()
            .map(LinePart::counter)
            .collect(Collectors.joining(", ")));
  }

  private static String counter(ReplyPart counter) {
    BoardFields.allow(counter, List.of("label", "value"));
    ReplyPart value = counter.get("value");
    return BoardFields.text(counter.get("label"), 40)
        + " "
        + (value.node().isTextual() ? BoardFields.text(value, 24) : number(value));
  }

  static LinePart scores(ReplyPart part, int seats) {
    BoardFields.allowInPart(part, "scores");
    List<ReplyPart> scores = BoardFields.list(part.get("scores"), seats, seats);
    return new LinePart(
        IntStream.range(0, seats)
            .mapToObj(seat -> "{" + seat + "} " + number(scores.get(seat)))
            .collect(Collectors.joining(", ")));
  }

  private static String number(ReplyPart value) {
    if (!value.node().isNumber()) {
      throw value.wrong("a number");
    }
    return value.node().asText();
  }

  static LinePart sentence(ReplyPart part) {
    BoardFields.allowInPart(part, "text");
    return new LinePart(BoardFields.text(part.get("text"), 300));
  }

  @Override
  public List<String> lines(String heading, int viewer) {
    return TextLines.headed(heading, text);
  }
}
