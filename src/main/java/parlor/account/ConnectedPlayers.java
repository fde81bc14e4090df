package parlor.account;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import parlor.base.Time;

/** Which players are at some door just now. For any thread. */
public final class ConnectedPlayers {
  /** A page that polls has no connection to show. One in a background tab may ask once a minute. */
  static final Duration POLL_GAP = Duration.ofSeconds(70);

  private static final int MAX_POLLING = 50_000;

  /** What a player can hold open. */
  public enum Channel {
    BOT_STREAM,
    LINE
  }

  private record Holding(String playerId, Channel channel) {}

  private final Set<Holding> open = ConcurrentHashMap.newKeySet();
  private final Cache<String, Boolean> polling;

  ConnectedPlayers(Time time) {
    polling =
        Caffeine.newBuilder()
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(time.now()))
            .executor(Runnable::run)
            .expireAfterWrite(POLL_GAP)
            .maximumSize(MAX_POLLING)
            .build();
  }

  public void set(String playerId, Channel channel, boolean connected) {
    if (connected) {
      open.add(new Holding(playerId, channel));
    } else {
      open.remove(new Holding(playerId, channel));
    }
  }

  /** The player has just asked for news. */
  public void polled(String playerId) {
    polling.put(playerId, true);
  }

  public boolean isConnected(String playerId) {
    return polling.getIfPresent(playerId) != null
        || Stream.of(Channel.values())
            .anyMatch(channel -> open.contains(new Holding(playerId, channel)));
  }
}
