package parlor.door.line.feed;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import parlor.match.Match;
import parlor.match.Outcome;

/** A match's placings as the line protocol tells them. */
final class PlacingsText {
  private PlacingsText() {}

  /** Whether there is more to tell than a win, a loss or a draw. */
  static boolean areTold(Match match) {
    boolean several = match.seats().size() > 2;
    return match
        .outcome()
        .map(outcome -> outcome.isPlaced() && (several || outcome.scores() != null))
        .orElse(several);
  }

  static List<Integer> bestFirst(Outcome outcome) {
    return IntStream.range(0, outcome.ranks().size())
        .boxed()
        .sorted(Comparator.comparing(outcome.ranks()::get))
        .toList();
  }

  /** For a seat that has its result, or for anyone once the match is over. */
  static List<String> of(Match match, int seat) {
    if (!areTold(match)) {
      return List.of();
    }
    if (!match.isOver()) {
      return List.of(
          "You take place %s of %s.".formatted(match.rankOf(seat), match.seats().size()));
    }
    Outcome outcome = match.outcome().orElseThrow();
    List<Number> scores = outcome.scores();
    List<String> rows = new ArrayList<>();
    for (int placed : bestFirst(outcome)) {
      rows.add(
          "%3s. %s%s%s"
              .formatted(
                  outcome.ranks().get(placed),
                  match.names().get(placed),
                  placed == seat ? " (you)" : "",
                  scores == null ? "" : ", score " + scores.get(placed)));
    }
    return rows;
  }
}
