package parlor.base.concurrent;

import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import parlor.base.Time;

/** A bounded set whose keys drop out some time after they were last added. For any thread. */
public final class ExpiringKeys {
  private final Map<String, Boolean> keys;

  public ExpiringKeys(Duration life, int most, Time time) {
    keys =
        Caffeine.newBuilder()
            .ticker(() -> TimeUnit.MILLISECONDS.toNanos(time.now()))
            .executor(Runnable::run)
            .expireAfterWrite(life)
            .maximumSize(most)
            .<String, Boolean>build()
            .asMap();
  }

  /** Whether it is new. */
  public boolean add(String key) {
    return keys.put(key, true) == null;
  }

  public boolean contains(String key) {
    return keys.containsKey(key);
  }

  /** Whether it was there. */
  public boolean remove(String key) {
    return keys.remove(key) != null;
  }

  public Stream<String> stream() {
    return keys.keySet().stream();
  }
}
