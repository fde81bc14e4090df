package parlor.net.limits;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Time;

/** So many a minute for each key, such as a client's address. For any thread. */
public final class RateLimit {
  private static final Duration PERIOD = Duration.ofMinutes(1);
  private static final int MAX_KEYS = 100_000;

  private final String message;
  private final Runnable roomCheck;
  private final LoadingCache<String, Bucket> buckets;

  /** The message of a refusal names the limit. {@code roomCheck} may refuse whatever the rate. */
  public RateLimit(int perMinute, String message, Runnable roomCheck, Time time) {
    this.roomCheck = roomCheck;
    this.message = message;
    TimeMeter meter =
        new TimeMeter() {
          @Override
          public long currentTimeNanos() {
            return TimeUnit.MILLISECONDS.toNanos(time.now());
          }

          @Override
          public boolean isWallClockBased() {
            return false;
          }
        };
    buckets =
        Caffeine.newBuilder()
            .ticker(meter::currentTimeNanos)
            .executor(Runnable::run)
            .expireAfterAccess(PERIOD)
            .maximumSize(MAX_KEYS)
            .build(
                key ->
                    Bucket.builder()
                        .addLimit(
                            limit -> limit.capacity(perMinute).refillGreedy(perMinute, PERIOD))
                        .withCustomTimePrecision(meter)
                        .build());
  }

  /** Counts one, or refuses with {@link Code#RATE_LIMITED} and the time to wait. */
  public void take(String key) {
    roomCheck.run();
    ConsumptionProbe probe = buckets.get(key).tryConsumeAndReturnRemaining(1);
    if (!probe.isConsumed()) {
      throw Limit.CREATIONS.reached(message, Duration.ofNanos(probe.getNanosToWaitForRefill()));
    }
  }
}
