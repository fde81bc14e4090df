package parlor.simulation;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import parlor.match.Match;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/** Finds the matches whose clocks ran at one moment: read again later, those show less. */
final class RunningClocks {
  private record Reading(TableSnapshot table, List<Optional<Duration>> left) {
    static Reading of(TableSnapshot table) {
      return new Reading(
          table,
          IntStream.range(0, table.match().seats().size())
              .mapToObj(table.clocks()::timeLeft)
              .toList());
    }
  }

  private final List<Reading> readings;

  RunningClocks(PlayService play) {
    readings = play.tables().filter(table -> table.match().isLive()).map(Reading::of).toList();
  }

  /** For when some time has passed. */
  void check() {
    List<Match> ran =
        readings.stream()
            .filter(then -> !then.left().equals(Reading.of(then.table()).left()))
            .map(then -> then.table().match())
            .toList();
    for (Match one : ran) {
      Audit.check(
          ran.stream()
              .noneMatch(other -> one.id() < other.id() && TournamentAudit.share(one, other)),
          "nobody's clocks run in two tournament matches at once");
    }
  }
}
