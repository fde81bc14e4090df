package parlor.match.record;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.conduct.Fault;

/**
 * A seat that gave a finished match up, at its end or earlier.
 *
 * @param fault of its bot, if that is why
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Departure(int seat, Reason reason, Fault.@Nullable Kind fault) {
  static List<Departure> in(Match match) {
    Outcome outcome = match.outcome().orElseThrow();
    Map<Integer, Reason> gone = new TreeMap<>(match.out());
    gone.values().removeIf(reason -> reason == Reason.NORMAL);
    outcome.left().forEach(seat -> gone.put(seat, outcome.reason()));
    Map<Integer, Fault> faults = match.conductLog().faults();
    return gone.entrySet().stream()
        .map(
            one -> {
              Fault fault = faults.get(one.getKey());
              return new Departure(
                  one.getKey(), one.getValue(), fault == null ? null : fault.kind());
            })
        .toList();
  }

  /** Those that ended it, which of two seats are all. */
  static List<Departure> ending(Outcome outcome) {
    return outcome.left().stream()
        .map(seat -> new Departure(seat, outcome.reason(), outcome.fault()))
        .toList();
  }
}
