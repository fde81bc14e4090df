package parlor.table;

import java.util.Map;
import java.util.TreeMap;
import parlor.match.Entry;
import parlor.match.Match;

/**
 * Counts each seat's wrong answers. The counts are stored with the next step, so that a refusal
 * costs no commit. For the table's mailbox.
 */
final class RefusedMoves {
  private Map<Integer, Integer> bySeat = Map.of();
  private long match;

  void count(Match now, int seat) {
    Map<Integer, Integer> more = new TreeMap<>(totals(now));
    more.merge(seat, 1, Integer::sum);
    bySeat = more;
    match = now.id();
  }

  Draft addTo(Draft draft) {
    Map<Integer, Integer> totals = totals(draft.match());
    return totals.equals(draft.match().conductLog().refusals())
        ? draft
        : draft.add(new Entry.Refusals(totals));
  }

  private Map<Integer, Integer> totals(Match now) {
    return now.id() == match ? bySeat : now.conductLog().refusals();
  }
}
