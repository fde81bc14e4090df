package parlor.door.line.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import parlor.door.line.wire.Seq;

/**
 * What a returning client is known to have been told.
 *
 * @param cursors by match
 * @param notices of those that its session keeps
 * @param after the last seq that it says it saw; it is believed before the cursors
 */
public record Received(
    Map<Long, Cursor> cursors, List<LineSession.Posted> notices, @Nullable Long after) {
  /**
   * How far a client has been told a match.
   *
   * @param version of the match
   * @param away the seats that it may believe to be away
   */
  public record Cursor(long version, long seq, Set<Integer> away, boolean finished) {}

  public static final Received UNKNOWN = new Received(Map.of(), List.of(), null);

  static Received upTo(long seq) {
    return new Received(Map.of(), List.of(), seq);
  }

  /** Where the client stands in this match, if that is known. */
  public Optional<Cursor> in(SeatBinding binding) {
    long match = binding.followed().id();
    if (after == null) {
      return Optional.ofNullable(cursors.get(match));
    }
    if (Seq.match(after) == match) {
      long version = Seq.version(match, after);
      return version > binding.followed().match().version()
          ? Optional.empty()
          : Optional.of(new Cursor(version, after, binding.everAway(), false));
    }
    return binding.endedBefore(Seq.match(after))
        ? Optional.of(new Cursor(0, after, Set.of(), true))
        : Optional.empty();
  }

  /** Whether the client says that it has seen nothing of this match. */
  public boolean nothingOf(SeatBinding binding) {
    return after != null && after <= Seq.before(binding.followed().id());
  }
}
