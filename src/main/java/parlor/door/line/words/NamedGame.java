package parlor.door.line.words;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.game.Game;

/** A game as a person names it, and what they typed after it. */
record NamedGame(Game<?> game, String rest) {
  private static final Pattern NO_PART = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final int MAX_WORDS = 8;
  private static final int MIN_PART = 3;

  /** By its id or title however that is spaced, or else by a part that no other game has. */
  static Optional<NamedGame> find(String typed, List<Game<?>> games) {
    List<String> words = Arrays.asList(typed.split(" ", MAX_WORDS));
    return longest(words, games, true).or(() -> longest(words, games, false));
  }

  /** The same, or a refusal that offers the nearest. */
  static NamedGame read(String typed, List<Game<?>> games) {
    return find(typed, games).orElseThrow(() -> unknown(typed, games));
  }

  private static Optional<NamedGame> longest(
      List<String> words, List<Game<?>> games, boolean whole) {
    for (int count = words.size(); count > 0; count--) {
      String name = squashed(String.join("", words.subList(0, count)));
      Predicate<String> fits =
          known ->
              whole
                  ? name.equals(known) || name.equals(known + "s")
                  : name.length() >= MIN_PART && known.contains(name);
      List<Game<?>> found = games.stream().filter(game -> namesOf(game).anyMatch(fits)).toList();
      if (found.size() > 1) {
        // Two may share a title, but not an id.
        String id = String.join(" ", words.subList(0, count));
        found = found.stream().filter(game -> game.info().id().equalsIgnoreCase(id)).toList();
      }
      if (found.size() == 1) {
        return Optional.of(
            new NamedGame(found.get(0), String.join(" ", words.subList(count, words.size()))));
      }
    }
    return Optional.empty();
  }

  private static Stream<String> namesOf(Game<?> game) {
    return Stream.of(game.info().id(), game.info().title()).map(NamedGame::squashed);
  }

  private static String squashed(String name) {
    return NO_PART.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("").replace("four", "4");
  }

  private static Refusal unknown(String typed, List<Game<?>> games) {
    List<String> ids = games.stream().map(game -> game.info().id()).toList();
    if (typed.isEmpty()) {
      return new Refusal(
          Code.BAD_REQUEST, "Which game? Add one of these: " + String.join(", ", ids) + ".");
    }
    String meant = Spelling.nearest(typed, ids).isPresent() ? typed : typed.split(" ", 2)[0];
    return new Refusal(
        Code.BAD_REQUEST,
        "There is no game " + Spelling.quote(meant) + ". " + Spelling.hint(meant, ids));
  }

  String id() {
    return game.info().id();
  }
}
