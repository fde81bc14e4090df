package parlor.table;

import java.util.List;
import java.util.stream.IntStream;
import parlor.game.Status;
import parlor.match.Draws;
import parlor.match.Entry;
import parlor.match.Match;

/** Supplies a table's chance, and says when a draw must wait. For the table's mailbox. */
final class DrawPolicy {
  private final TableContext context;
  private final TableIndex index;
  private long seedsDue;

  DrawPolicy(TableContext context, TableIndex index) {
    this.context = context;
    this.index = index;
  }

  void beginWaiting() {
    seedsDue = context.time().now() + context.seedWait().toMillis();
  }

  long nextAlarm(Match match) {
    return awaitsSeeds(match) ? seedsDue : Long.MAX_VALUE;
  }

  /** Whether the rules want a draw, and nothing delays it. */
  boolean mayDraw(Match match) {
    if (match.status().need() != Status.Need.CHANCE || awaitsSeeds(match)) {
      return false;
    }
    Match partner = index.mirrorOf(match).map(table -> table.snapshot().match()).orElse(null);
    if (partner == null || partner.isOver()) {
      return true;
    }
    // A mirror pair keeps step, so that neither match shows the other's next roll.
    long next = match.draws();
    if (partner.draws() != next) {
      return partner.draws() > next;
    }
    return partner.status().need() == Status.Need.CHANCE
        && !(next == 0 && match.header().isSecondMirror());
  }

  /** Before its first draw, the second of a mirror pair copies the client seeds of the first. */
  void prepare(Draft draft) {
    if (draft.match().version() == 0 && draft.match().header().isSecondMirror()) {
      List<String> seeds =
          index
              .mirrorOf(draft.match())
              .map(table -> Draws.clientSeeds(table.snapshot().match()))
              .orElse(List.of());
      for (int seat = 0; seat < seeds.size(); seat++) {
        draft.add(new Entry.Seeded(seat, seeds.get(seat)));
      }
    }
  }

  private boolean awaitsSeeds(Match match) {
    return match.version() == 0
        && match.game().waitsForClientSeeds()
        && !match.header().isSecondMirror()
        && context.time().now() < seedsDue
        && IntStream.range(0, match.seats().size())
            .anyMatch(seat -> match.seats().get(seat).botApi() && Draws.takesSeed(match, seat));
  }
}
