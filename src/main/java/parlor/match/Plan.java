package parlor.match;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.HiddenNames;
import parlor.base.Tokens;

/**
 * All that it takes to open a table.
 *
 * @param watchKey makes the table private; the watch token is derived from it
 * @param key makes opening idempotent: no second table opens while one with this key is in memory
 * @param title the table's name, if it is not to be its number
 * @param script fixes the match's chance, so that it can be played again
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Plan(
    String game,
    List<Player> seats,
    TimeControl clock,
    Kind kind,
    int bestOf,
    boolean rated,
    @Nullable String watchKey,
    @Nullable String key,
    @Nullable String title,
    @Nullable Script script) {
  public static final int MAX_BEST_OF = 99;
  public static final String ROUND = ", round ";

  /** A perpetual table never stops. */
  public enum Kind {
    ORDINARY,
    @JsonProperty("EVENT")
    TOURNAMENT,
    PERPETUAL
  }

  /** One public, unrated match. */
  public static Plan of(String game, List<Player> seats, TimeControl clock) {
    return new Plan(
        game, List.copyOf(seats), clock, Kind.ORDINARY, 1, false, null, null, null, null);
  }

  public Plan asPrivate() {
    return new Plan(game, seats, clock, kind, bestOf, rated, Tokens.random(), key, title, script);
  }

  public Plan asSeries(int matches) {
    return new Plan(game, seats, clock, kind, matches, rated, watchKey, key, title, script);
  }

  public Plan asRated() {
    return new Plan(game, seats, clock, kind, bestOf, true, watchKey, key, title, script);
  }

  public Plan as(Kind newKind, String newKey, String newTitle) {
    return new Plan(game, seats, clock, newKind, bestOf, rated, watchKey, newKey, newTitle, script);
  }

  public Plan withKey(String newKey) {
    return new Plan(game, seats, clock, kind, bestOf, rated, watchKey, newKey, title, script);
  }

  public Plan scripted(Script newScript) {
    return new Plan(game, seats, clock, kind, bestOf, rated, watchKey, key, title, newScript);
  }

  Plan withSeats(List<Player> newSeats) {
    return new Plan(
        game, List.copyOf(newSeats), clock, kind, bestOf, rated, watchKey, key, title, script);
  }

  /** Everyone moves down one seat, and the first becomes the last. */
  public Plan rotated() {
    List<Player> rotated = new ArrayList<>(seats);
    Collections.rotate(rotated, -1);
    return withSeats(rotated);
  }

  /**
   * A tournament table's title is that tournament's name, which may be hidden, and then its round.
   */
  public Optional<String> shownTitle(HiddenNames hiddenNames) {
    if (title == null || !title.contains(ROUND)) {
      return Optional.ofNullable(title);
    }
    int end = title.lastIndexOf(ROUND);
    return Optional.of(hiddenNames.shown(title.substring(0, end)) + title.substring(end));
  }

  public boolean isPrivate() {
    return watchKey != null;
  }

  /** Whether a rating or a tournament follows from the result. */
  public boolean isScored() {
    return rated || kind == Kind.TOURNAMENT;
  }

  public boolean isSeries() {
    return bestOf > 1;
  }

  public boolean isAllHouse() {
    return seats.stream().allMatch(Player::isHouse);
  }

  /** Only against house bots, where nothing is at stake. */
  public boolean allowsUndo(int seat) {
    return !rated && script == null && kind != Kind.TOURNAMENT && isAgainstHouse(seat);
  }

  public boolean isAgainstHouse(int seat) {
    return IntStream.range(0, seats.size())
        .allMatch(other -> other == seat || seats.get(other).isHouse());
  }

  /** What opens a private table to a spectator. */
  public Optional<String> watchToken() {
    return Optional.ofNullable(watchKey).map(secret -> Tokens.derive(secret, "watch"));
  }

  public boolean isFull() {
    return seats.stream().noneMatch(Player::isOpen);
  }

  /** The first seat of the player with this id. */
  public OptionalInt seatOf(String playerId) {
    for (int seat = 0; seat < seats.size(); seat++) {
      if (!seats.get(seat).isOpen() && seats.get(seat).id().equals(playerId)) {
        return OptionalInt.of(seat);
      }
    }
    return OptionalInt.empty();
  }

  /** Whoever was given the seat token with this hash, whether or not it still works. */
  public Optional<Player> seatedWith(@Nullable String tokenHash) {
    return seats.stream()
        .filter(seat -> !seat.isOpen() && tokenHash != null && tokenHash.equals(seat.tokenHash()))
        .findFirst();
  }
}
