package parlor.match.conduct;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * How a player behaved, in one match or in many. Duels, leagues and tournaments all report this.
 *
 * @param refusedMoves answers that were illegal or malformed
 * @param moves those that were timed
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record Conduct(
    int timeouts, int crashes, int refusedMoves, int moves, long totalMillis, long slowestMillis) {
  public static final Conduct NONE = new Conduct(0, 0, 0, 0, 0, 0);
  public static final Conduct TIMEOUT = new Conduct(1, 0, 0, 0, 0, 0);
  static final Conduct CRASH = new Conduct(0, 1, 0, 0, 0, 0);

  /** Those of {@link #addTo}, in a sheet's order. */
  public static final List<String> COLUMNS =
      List.of("timeouts", "crashes", "refused_moves", "mean_move_ms", "slowest_move_ms");

  static Conduct ofMove(long millis) {
    return new Conduct(0, 0, 0, 1, millis, millis);
  }

  static Conduct ofRefusals(int count) {
    return new Conduct(0, 0, count, 0, 0, 0);
  }

  public Conduct plus(Conduct other) {
    return new Conduct(
        timeouts + other.timeouts,
        crashes + other.crashes,
        refusedMoves + other.refusedMoves,
        moves + other.moves,
        totalMillis + other.totalMillis,
        Math.max(slowestMillis, other.slowestMillis));
  }

  /** To a tenth; zero with no move. */
  public double meanMillis() {
    return moves == 0 ? 0 : Math.round(10.0 * totalMillis / moves) / 10.0;
  }

  /** With no timed move, the times are {@code null}. */
  public ObjectNode addTo(ObjectNode row) {
    return row.put("timeouts", timeouts)
        .put("crashes", crashes)
        .put("refused_moves", refusedMoves)
        .put("mean_move_ms", moves == 0 ? null : meanMillis())
        .put("slowest_move_ms", moves == 0 ? null : slowestMillis);
  }
}
