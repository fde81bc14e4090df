package parlor.game;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a match stands, and what it needs next. All of it is public.
 *
 * @param turn counts from 1
 * @param active the seat whose turn it is, or will be once the match can go on
 * @param phase one word, such as {@code placing}
 * @param winner {@code null} until the end, and after a draw
 * @param ranks by seat, if the rules have ended the match and place more than its winner
 * @param scores by seat, if they have ended it and keep a score; higher is better
 */
public record Status(
    int turn,
    int active,
    String phase,
    Need need,
    List<Ask> asks,
    @Nullable Integer winner,
    @Nullable List<Integer> ranks,
    @Nullable List<Number> scores) {
  /** What moves the match on. */
  public enum Need {
    ACTION,
    CHANCE,
    NOTHING
  }

  public static Status asking(int turn, int active, String phase, List<Ask> asks) {
    return new Status(turn, active, phase, Need.ACTION, asks, null, null, null);
  }

  public static Status chance(int turn, int active, String phase) {
    return new Status(turn, active, phase, Need.CHANCE, List.of(), null, null, null);
  }

  public static Status over(int turn, int active, @Nullable Integer winner) {
    return over(turn, active, winner, null, null);
  }

  public static Status over(
      int turn,
      int active,
      @Nullable Integer winner,
      @Nullable List<Integer> ranks,
      @Nullable List<Number> scores) {
    return new Status(turn, active, "over", Need.NOTHING, List.of(), winner, ranks, scores);
  }
}
