package parlor.games.program.board;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import parlor.base.Spelling;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/** Reads the kinds of value that the parts of a board share. */
final class BoardFields {
  private static final List<String> OF_EVERY_PART = List.of("kind", "label", "seat", "id");
  private static final List<String> COLORS =
      List.of("black", "white", "red", "blue", "green", "yellow", "orange", "purple", "gray");

  private BoardFields() {}

  /** A misspelt field would otherwise only go missing from the drawing. */
  static void allow(ReplyPart object, List<String> known) {
    for (String field : (Iterable<String>) object.object()::fieldNames) {
      if (!known.contains(field)) {
        throw ContractViolation.malformed(
            "\"%s\" has the unknown field %s. %s"
                .formatted(object.path(), Spelling.quote(field), Spelling.hint(field, known))
                .replaceFirst("\\.$", ""));
      }
    }
  }

  static void allowInPart(ReplyPart part, String... own) {
    List<String> known = new ArrayList<>(OF_EVERY_PART);
    known.addAll(List.of(own));
    allow(part, known);
  }

  static String oneOf(ReplyPart word, List<String> known) {
    if (!known.contains(word.node().asText())) {
      throw word.wrong("one of " + String.join(", ", known));
    }
    return word.text();
  }

  static String color(ReplyPart word) {
    return oneOf(word, COLORS);
  }

  static String text(ReplyPart part, int longest) {
    String text = part.text();
    if (text.codePointCount(0, text.length()) > longest) {
      throw part.wrong("text of up to " + longest + " characters");
    }
    return text;
  }

  static String matching(ReplyPart part, Pattern form, String wanted) {
    if (!part.node().isTextual() || !form.matcher(part.node().asText()).matches()) {
      throw part.wrong(wanted);
    }
    return part.text();
  }

  static List<ReplyPart> list(ReplyPart part, int least, int most) {
    List<ReplyPart> items = part.list();
    if (items.size() < least || items.size() > most) {
      throw ContractViolation.malformed(
          "\"%s\" needs %s items, but it has %d"
              .formatted(part.path(), least == most ? least : least + " to " + most, items.size()));
    }
    return items;
  }

  /** A list that may be left out, of things that the part has. */
  static List<String> names(ReplyPart part, String field, Predicate<String> exists, String what) {
    List<String> names = new ArrayList<>();
    for (ReplyPart name : part.each(field)) {
      if (!exists.test(name.text())) {
        throw name.wrong("the name of one of its " + what);
      }
      names.add(name.text());
    }
    return names;
  }
}
