package parlor.match.conduct;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a match's log says of its seats' conduct, which no undo takes back.
 *
 * @param moves by seat
 * @param refusals by seat, where there were any
 * @param faults by seat, in order
 */
public record ConductLog(
    List<Conduct> moves, Map<Integer, Integer> refusals, Map<Integer, Fault> faults) {

  public static ConductLog of(int seats) {
    return new ConductLog(Collections.nCopies(seats, Conduct.NONE), Map.of(), Map.of());
  }

  public ConductLog withMove(int seat, long millis) {
    List<Conduct> more = new ArrayList<>(moves);
    more.set(seat, moves.get(seat).plus(Conduct.ofMove(millis)));
    return new ConductLog(more, refusals, faults);
  }

  public ConductLog withRefusals(Map<Integer, Integer> totals) {
    return new ConductLog(moves, totals, faults);
  }

  public ConductLog withFault(int seat, Fault fault) {
    Map<Integer, Fault> more = new TreeMap<>(faults);
    more.put(seat, fault);
    return new ConductLog(moves, refusals, more);
  }

  public Conduct of(int seat, boolean timedOut) {
    Fault.Kind kind = faults.containsKey(seat) ? faults.get(seat).kind() : null;
    // A line that is no action never reaches the table, which counts all other refusals.
    int refused = refusals.getOrDefault(seat, 0) + (kind == Fault.Kind.NO_ACTION ? 1 : 0);
    return moves
        .get(seat)
        .plus(Conduct.ofRefusals(refused))
        .plus(kind == Fault.Kind.CRASH ? Conduct.CRASH : Conduct.NONE)
        .plus(timedOut ? Conduct.TIMEOUT : Conduct.NONE);
  }
}
