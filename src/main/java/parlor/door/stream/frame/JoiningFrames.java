package parlor.door.stream.frame;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import parlor.table.message.TableSnapshot;

/**
 * What a focus subscriber is sent first. A crowd that joins between two moves shares it. Any
 * thread.
 */
public final class JoiningFrames {
  private static final int MAX_SHARED = 1_024;

  /** A snapshot's frames, which hold for as long as its clocks read and run the same. */
  private record Encoded(@Nullable List<Long> clocks, List<Integer> held, List<Frame> frames) {}

  private final Cache<TableSnapshot, Encoded> shared =
      Caffeine.newBuilder().weakKeys().maximumSize(MAX_SHARED).executor(Runnable::run).build();

  public List<Frame> of(TableSnapshot now) {
    List<Long> clocks = now.clocks().shown();
    List<Integer> held = now.heldSeats();
    Encoded known = shared.getIfPresent(now);
    if (known == null || !Objects.equals(known.clocks(), clocks) || !known.held().equals(held)) {
      known = new Encoded(clocks, held, Frames.joining(now));
      shared.put(now, known);
    }
    return known.frames();
  }

  public void clear() {
    shared.invalidateAll();
  }
}
