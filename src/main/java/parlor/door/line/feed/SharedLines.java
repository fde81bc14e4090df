package parlor.door.line.feed;

import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.MatchEvent;

/**
 * The lines of the latest events, of whichever matches. One without secrets is encoded once for the
 * players, and once for others. For any thread.
 */
public final class SharedLines {
  private static final int SLOTS = 512;

  @SuppressWarnings("ArrayRecordComponent")
  private record Shared(long match, long key, List<String> names, byte[] line) {}

  private final AtomicReferenceArray<@Nullable Shared> slots = new AtomicReferenceArray<>(SLOTS);

  byte[] of(Match match, MatchEvent matchEvent, Viewer viewer) {
    if (matchEvent.event().secret() != null) {
      return EventLines.event(match, matchEvent, viewer);
    }
    long key = 2 * matchEvent.version() + (viewer.seat() == Viewer.NO_SEAT ? 1 : 0);
    int slot = (int) ((31 * match.id() + key) % SLOTS);
    Shared known = slots.get(slot);
    // The operator may have hidden a name since.
    List<String> names = match.names();
    if (known == null
        || known.match() != match.id()
        || known.key() != key
        || !known.names().equals(names)) {
      known = new Shared(match.id(), key, names, EventLines.event(match, matchEvent, viewer));
      slots.set(slot, known);
    }
    return known.line();
  }
}
