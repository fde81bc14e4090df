package parlor.match;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import parlor.game.Reason;

/** What follows a match on its table. */
public final class Series {
  /** The pause between two matches of one table. */
  public static final Duration PAUSE = Duration.ofSeconds(3);

  private Series() {}

  /** Wins by first-match seat, this match included once it is over. */
  public static List<Integer> score(Match match) {
    List<Integer> score = new ArrayList<>(match.header().score());
    match
        .outcome()
        .map(Outcome::winner)
        .map(match.header()::firstSeat)
        .ifPresent(seat -> score.set(seat, score.get(seat) + 1));
    return List.copyOf(score);
  }

  /** Whether another match follows this finished one: it does while the leader can be caught. */
  public static boolean goesOn(Match match) {
    if (match.outcome().orElseThrow().reason() == Reason.ABORTED) {
      return false;
    }
    if (match.plan().kind() == Plan.Kind.PERPETUAL) {
      return true;
    }
    int remaining = match.plan().bestOf() - match.header().number();
    if (remaining == 0) {
      return false;
    }
    List<Integer> best = score(match).stream().sorted(Comparator.reverseOrder()).toList();
    return best.get(0) - best.get(1) <= remaining;
  }

  /** The match that follows, with the seats rotated. It is not committed yet. */
  public static Match next(Match finished, long id, long date, String seed) {
    Header header =
        new Header(
            id,
            finished.header().table(),
            finished.header().number() + 1,
            finished.game().info().version(),
            date,
            seed,
            finished.plan().rotated(),
            score(finished),
            null,
            finished.header().address(),
            Header.leavesBotsUnnamed(finished.game(), finished.plan(), finished.hiddenNames()));
    return Match.opened(finished.game(), finished.hiddenNames(), header);
  }
}
