package parlor.door.line;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a returning client is known to have been told.
 *
 * @param cursors by match
 * @param after the last seq that it says it saw; it is believed before the cursors
 */
record Received(Map<Long, Cursor> cursors, @Nullable Long after) {
  /**
   * How far a client has been told a match.
   *
   * @param version of the match
   * @param away the seats that it may believe to be away
   */
  record Cursor(long version, long seq, Set<Integer> away, boolean finished) {}

  static final Received UNKNOWN = new Received(Map.of(), null);

  static Received upTo(long seq) {
    return new Received(Map.of(), seq);
  }

  /** Where the client stands in this match, if that is known. */
  Optional<Cursor> in(Place place) {
    long match = place.party().id();
    if (after == null) {
      return Optional.ofNullable(cursors.get(match));
    }
    if (Seq.match(after) == match) {
      long version = Seq.version(match, after);
      return version > place.party().match().version()
          ? Optional.empty()
          : Optional.of(new Cursor(version, after, place.everAway(), false));
    }
    return place.endedBefore(Seq.match(after))
        ? Optional.of(new Cursor(0, after, Set.of(), true))
        : Optional.empty();
  }

  /** Whether the client says that it has seen nothing of this match. */
  boolean nothingOf(Place place) {
    return after != null && after <= Seq.before(place.party().id());
  }
}
