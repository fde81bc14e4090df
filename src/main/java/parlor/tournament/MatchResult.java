package parlor.tournament;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.game.Placings;
import parlor.game.Reason;
import parlor.match.Ids;
import parlor.match.Outcome;
import parlor.match.conduct.Conduct;
import parlor.match.record.Archive;
import parlor.match.record.Departure;

/**
 * How one match of a pairing went. A side is a place in the pairing's list of entrants, which stays
 * while the seats rotate.
 *
 * @param match {@link Ids#NONE} for a walkover, which has no table either
 */
public record MatchResult(long match, long table, Reason reason, List<Placing> sides) {
  /**
   * The rank of one who scores nothing, and is below all who are placed: they had gone before the
   * match, it was aborted, or all gave it up together.
   */
  public static final int UNPLACED = 0;

  /**
   * One entrant's part.
   *
   * @param rank 1 is best, and ties share one
   * @param missed whether the others played it without them
   * @param left why they did not play it out, if they did not
   */
  @JsonInclude(JsonInclude.Include.NON_DEFAULT)
  public record Placing(
      int rank, boolean missed, boolean acted, @Nullable Reason left, Conduct conduct) {
    static final Placing MISSED = new Placing(UNPLACED, true, false, Reason.FORFEIT, Conduct.NONE);

    /** Of a match that was stored without its conduct, only a timeout is known. */
    public static Placing of(
        int rank, boolean acted, @Nullable Reason left, @Nullable Conduct conduct) {
      Conduct known = left == Reason.TIMEOUT ? Conduct.TIMEOUT : Conduct.NONE;
      return new Placing(rank, false, acted, left, conduct == null ? known : conduct);
    }
  }

  /** Told for those who were seated, in the order in which the {@code Scheduler} got them. */
  public static MatchResult of(Archive.Summary match, Fixture fixture) {
    Outcome outcome = match.outcome();
    int seats = outcome.ranks().size();
    boolean counts = outcome.reason() != Reason.ABORTED && outcome.left().size() < seats;
    return new MatchResult(
        match.header().id(),
        match.header().table(),
        outcome.reason(),
        IntStream.range(0, seats)
            .map(side -> fixture.seatOf(side, seats))
            .mapToObj(
                seat ->
                    Placing.of(
                        counts ? outcome.ranks().get(seat) : UNPLACED,
                        match.acted().contains(seat),
                        whyLeft(match, seat),
                        match.conduct() == null ? null : match.conduct().get(seat)))
            .toList());
  }

  private static @Nullable Reason whyLeft(Archive.Summary match, int seat) {
    return match.departures().stream()
        .filter(departure -> departure.seat() == seat)
        .findAny()
        .map(Departure::reason)
        .orElse(null);
  }

  /** Those who are in, by side, share the first place. */
  public static MatchResult walkover(List<Boolean> areIn) {
    return new MatchResult(
        Ids.NONE,
        Ids.NONE,
        Reason.FORFEIT,
        areIn.stream()
            .map(isIn -> Placing.of(isIn ? 1 : UNPLACED, false, isIn ? null : Reason.FORFEIT, null))
            .toList());
  }

  public boolean isWalkover() {
    return match == Ids.NONE;
  }

  public Placing side(int side) {
    return sides.get(side);
  }

  /** Whether anyone is placed. */
  public boolean counts() {
    return sides.stream().anyMatch(side -> side.rank != UNPLACED);
  }

  /** Whether this side is first, and alone there. */
  public boolean isWonBy(int side) {
    return halves(side) == 2 * (sides.size() - 1);
  }

  boolean hasBeatenSomeone(int side) {
    return IntStream.range(0, sides.size()).anyMatch(opponent -> halves(side, opponent) == 2);
  }

  /** In half points. */
  public int halves(int side) {
    int halves = 0;
    for (int opponent = 0; opponent < sides.size(); opponent++) {
      halves += opponent == side ? 0 : halves(side, opponent);
    }
    return halves;
  }

  /** The half points that one side took from another. */
  public int halves(int side, int opponent) {
    int own = side(side).rank;
    int other = side(opponent).rank;
    if (own == UNPLACED || other == UNPLACED) {
      return own == UNPLACED ? 0 : 2;
    }
    return Placings.halfPoints(List.of(own, other), 0, 1);
  }
}
