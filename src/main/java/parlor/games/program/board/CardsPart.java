package parlor.games.program.board;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import parlor.games.ReplyPart;

/** A hand, a row or a pile of cards. */
final class CardsPart implements BoardPart {
  private static final int MAX_CARDS = 120;
  private static final String FACE_DOWN = "##";

  /** A person types it, and a colon sets it off from a part's id. */
  private static final Pattern NAME = Pattern.compile("(?! )[ -9;-~]{1,24}(?<! )");

  private static final String WANTED_NAME = "a name of up to 24 ASCII characters, without \":\"";

  /** One that lies face down has an empty name. */
  private record Card(String name, String text, String color, String caption) {}

  private final List<Card> cards;
  private final boolean isPile;
  private final List<String> marked = new ArrayList<>();

  CardsPart(ReplyPart part) {
    BoardFields.allowInPart(part, "cards", "layout", "last", "highlight");
    cards =
        BoardFields.list(part.get("cards"), 0, MAX_CARDS).stream().map(CardsPart::card).toList();
    isPile =
        part.find("layout")
            .filter(layout -> BoardFields.oneOf(layout, List.of("row", "pile")).equals("pile"))
            .isPresent();
    marked.addAll(BoardFields.names(part, "last", this::has, "cards"));
    marked.addAll(BoardFields.names(part, "highlight", this::has, "cards"));
  }

  private static Card card(ReplyPart card) {
    if (card.node().isNull()) {
      return new Card("", "", "", "");
    }
    if (!card.node().isObject()) {
      return new Card(
          BoardFields.matching(card, NAME, "null, an object or " + WANTED_NAME), "", "", "");
    }
    BoardFields.allow(card, List.of("name", "text", "color", "caption"));
    return new Card(
        BoardFields.matching(card.get("name"), NAME, WANTED_NAME),
        card.find("text").map(text -> BoardFields.text(text, 24)).orElse(""),
        card.find("color").map(BoardFields::color).orElse(""),
        card.find("caption").map(text -> BoardFields.text(text, 40)).orElse(""));
  }

  private List<Card> shown() {
    return isPile ? cards.subList(Math.max(0, cards.size() - 1), cards.size()) : cards;
  }

  @Override
  public boolean has(String name) {
    return !name.isEmpty() && shown().stream().anyMatch(card -> card.name().equals(name));
  }

  @Override
  public List<String> lines(String heading, int viewer) {
    String count = cards.size() + (cards.size() == 1 ? " card" : " cards");
    if (shown().stream().allMatch(card -> card.name().isEmpty())) {
      return TextLines.headed(heading, cards.isEmpty() ? "no cards" : count + " face down");
    }
    List<String> words = shown().stream().map(this::words).toList();
    return isPile
        ? TextLines.headed(heading, words.get(0) + " on top, " + count)
        : TextLines.listed(heading, words);
  }

  private String words(Card card) {
    if (card.name().isEmpty()) {
      return FACE_DOWN;
    }
    String name = card.name().toLowerCase(Locale.ROOT);
    return (marked.contains(card.name()) ? "[" + card.name() + "]" : card.name())
        + (name.contains(card.text().toLowerCase(Locale.ROOT)) ? "" : " \"" + card.text() + "\"")
        + (name.contains(card.color()) ? "" : " (" + card.color() + ")")
        + (card.caption().isEmpty() ? "" : " (" + card.caption() + ")");
  }
}
