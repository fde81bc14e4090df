package parlor.tournament;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The entrants of one table, by their numbers, and the matches that they have finished in a round.
 *
 * @param entrants by seat in the first match; then the seats rotate. A bye has one, and a board for
 *     which a knockout has nobody left has none
 * @param places how many go on in a knockout; elsewhere 1
 * @param missing who have gone, so that the others play their present or next match without them
 * @param lot whom the lot chose, in a knockout pairing that stayed tied
 */
public record Pairing(
    List<Integer> entrants,
    int places,
    List<MatchResult> results,
    List<Integer> missing,
    List<Integer> lot) {
  /** A tied knockout pairing plays one more match in each seat, while it has had fewer extra. */
  private static final int EXTRA_MATCHES = 4;

  public static Pairing of(Integer... entrants) {
    return of(List.of(entrants), 1);
  }

  public static Pairing of(List<Integer> entrants, int places) {
    return new Pairing(List.copyOf(entrants), places, List.of(), List.of(), List.of());
  }

  public static Pairing bye(int entrant) {
    return of(entrant);
  }

  /** The most matches that a tie adds at a table of up to so many seats. */
  static int maxExtraMatches(int seats) {
    return IntStream.rangeClosed(2, seats)
        .map(size -> (EXTRA_MATCHES + size - 1) / size * size)
        .max()
        .orElseThrow();
  }

  /** A vacant board is one too. */
  public boolean isBye() {
    return entrants.size() < 2;
  }

  public boolean isVacant() {
    return entrants.isEmpty();
  }

  public boolean has(int entrant) {
    return entrants.contains(entrant);
  }

  public List<Integer> opponentsOf(int entrant) {
    return entrants.stream().filter(other -> other != entrant).toList();
  }

  /** Who plays a match that is finished, or else the present or next one. Matches count from 0. */
  public List<Integer> players(int match) {
    return entrants.stream()
        .filter(
            entrant ->
                match < results.size()
                    ? !results.get(match).side(sideOf(entrant)).missed()
                    : !missing.contains(entrant))
        .toList();
  }

  /** The same by seat. */
  public List<Integer> seats(int match) {
    List<Integer> seats = new ArrayList<>(players(match));
    Collections.rotate(seats, -match);
    return seats;
  }

  /** Where each result tells of this entrant. */
  public int sideOf(int entrant) {
    return entrants.indexOf(entrant);
  }

  /** With the result of the present match, as it is told for its {@link #players}. */
  public Pairing with(MatchResult result) {
    Iterator<MatchResult.Placing> played = result.sides().iterator();
    List<MatchResult.Placing> sides = new ArrayList<>();
    entrants.forEach(
        entrant ->
            sides.add(missing.contains(entrant) ? MatchResult.Placing.MISSED : played.next()));
    MatchResult whole =
        new MatchResult(result.match(), result.table(), result.reason(), List.copyOf(sides));
    return new Pairing(entrants, places, Lists.plus(results, whole), missing, lot);
  }

  public Pairing without(List<Integer> gone) {
    return new Pairing(entrants, places, results, gone, lot);
  }

  public Pairing withoutWalkovers() {
    List<MatchResult> played = results.stream().filter(result -> !result.isWalkover()).toList();
    return new Pairing(entrants, places, played, missing, lot);
  }

  public Pairing withLot(List<Integer> chosen) {
    return new Pairing(entrants, places, results, missing, chosen);
  }

  /** An entrant's score, in half points. */
  public int halves(int entrant) {
    int side = sideOf(entrant);
    return results.stream().mapToInt(result -> result.halves(side)).sum();
  }

  /** The part of it that they took from one opponent. */
  int halves(int entrant, int opponent) {
    int side = sideOf(entrant);
    int other = sideOf(opponent);
    return results.stream().mapToInt(result -> result.halves(side, other)).sum();
  }

  /** Whether they were placed above an opponent in any of its matches. */
  boolean hasBeatenSomeone(int entrant) {
    int side = sideOf(entrant);
    return side >= 0 && results.stream().anyMatch(result -> result.hasBeatenSomeone(side));
  }

  /** How many have scored more than this entrant. */
  public int ahead(int entrant) {
    int own = halves(entrant);
    return (int) entrants.stream().filter(other -> halves(other) > own).count();
  }

  private boolean isThrough(int entrant) {
    int own = halves(entrant);
    return entrants.stream().filter(other -> halves(other) >= own).count() <= places;
  }

  /** Those who are level for the last of its places, and cannot all have one. */
  public List<Integer> tied() {
    return entrants.stream().filter(one -> ahead(one) < places && !isThrough(one)).toList();
  }

  public boolean isTied() {
    return !tied().isEmpty();
  }

  /** Who has one of its places: by points, by a bye or by lot. */
  public List<Integer> leaders() {
    return Stream.concat(entrants.stream().filter(this::isThrough), lot.stream()).toList();
  }

  /** The one of those who stands above the others. */
  public OptionalInt leader() {
    int[] best = leaders().stream().filter(one -> ahead(one) == 0).mapToInt(one -> one).toArray();
    return best.length == 1 ? OptionalInt.of(best[0]) : OptionalInt.empty();
  }

  public boolean needsMatch(TournamentSetup setup) {
    int extra = results.size() - setup.gamesPerPairing();
    if (isBye() || extra < 0) {
      return !isBye();
    }
    return setup.format() == Format.KNOCKOUT
        && (extra % entrants.size() != 0 || (extra < EXTRA_MATCHES && isTied()));
  }
}
