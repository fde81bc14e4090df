package parlor.tournament;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Two entrants, by their numbers, and the matches that they have finished in one round.
 *
 * @param first has seat 0 in the first match; then the sides alternate
 * @param lot whom the lot chose, in a knockout pairing that stayed tied
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Pairing(int first, int second, List<MatchResult> results, @Nullable Integer lot) {
  /** The second entrant of a bye, and both where a knockout has nobody left for a board. */
  public static final int NOBODY = -1;

  /** A tied knockout pairing plays this many more at most, two at a time. */
  static final int MAX_EXTRA_MATCHES = 4;

  public static Pairing of(int first, int second) {
    return new Pairing(first, second, List.of(), null);
  }

  public static Pairing bye(int entrant) {
    return of(entrant, NOBODY);
  }

  public boolean isBye() {
    return second == NOBODY;
  }

  public boolean isVacant() {
    return first == NOBODY;
  }

  public boolean has(int entrant) {
    return first == entrant || second == entrant;
  }

  /** The entrants of a match by seat; matches count from 0. */
  public List<Integer> seats(int match) {
    return match % 2 == 0 ? List.of(first, second) : List.of(second, first);
  }

  public Pairing with(MatchResult result) {
    return new Pairing(first, second, Lists.plus(results, result), lot);
  }

  public Pairing withoutWalkovers() {
    return new Pairing(
        first, second, results.stream().filter(result -> !result.isWalkover()).toList(), lot);
  }

  public Pairing decidedByLot(int winner) {
    return new Pairing(first, second, results, winner);
  }

  /** An entrant's score, in half points. */
  public int halves(int entrant) {
    return results.stream().mapToInt(result -> result.halves(entrant == first)).sum();
  }

  public boolean isTied() {
    return !isBye() && halves(first) == halves(second);
  }

  /** Who leads, or goes on by a bye or by lot. */
  public OptionalInt leader() {
    if (isTied() || isVacant()) {
      return lot == null ? OptionalInt.empty() : OptionalInt.of(lot);
    }
    return OptionalInt.of(isBye() || halves(first) > halves(second) ? first : second);
  }

  public boolean needsMatch(TournamentSetup setup) {
    int extra = results.size() - setup.gamesPerPairing();
    if (isBye() || extra < 0) {
      return !isBye();
    }
    return setup.format() == Format.KNOCKOUT
        && extra < MAX_EXTRA_MATCHES
        && (extra % 2 == 1 || isTied());
  }
}
