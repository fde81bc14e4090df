package parlor.base;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.github.bucket4j.Bucket;
import io.github.bucket4j.ConsumptionProbe;
import io.github.bucket4j.TimeMeter;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** So many for each key, such as a client's address, with more as time passes. For any thread. */
public final class RateLimit {
  private static final Duration MINUTE = Duration.ofMinutes(1);
  private static final int MAX_KEYS = 100_000;

  /**
   * How many a key gets.
   *
   * @param burst how many it may have saved up
   * @param message of a refusal, which names the limit
   */
  public record Rate(Limit limit, int burst, int perMinute, String message) {}

  private final Rate rate;
  private final Runnable roomCheck;
  private final LoadingCache<String, Bucket> buckets;

  /** {@code roomCheck} may refuse whatever the rate. */
  public RateLimit(Rate rate, Runnable roomCheck, Time time) {
    this.rate = rate;
    this.roomCheck = roomCheck;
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
            .expireAfterAccess(MINUTE.multipliedBy(rate.burst()).dividedBy(rate.perMinute()))
            .maximumSize(MAX_KEYS)
            .build(
                key ->
                    Bucket.builder()
                        .addLimit(
                            limit ->
                                limit.capacity(rate.burst()).refillGreedy(rate.perMinute(), MINUTE))
                        .withCustomTimePrecision(meter)
                        .build());
  }

  /** Counts one, or refuses with {@link Code#RATE_LIMITED} and the time to wait. */
  public void take(String key) {
    roomCheck.run();
    ConsumptionProbe probe = buckets.get(key).tryConsumeAndReturnRemaining(1);
    if (!probe.isConsumed()) {
      throw refusal(probe.getNanosToWaitForRefill());
    }
  }

  /** Refuses as {@link #take} would, and counts nothing. */
  public void check(String key) {
    Bucket bucket = buckets.getIfPresent(key);
    long wait = bucket == null ? 0 : bucket.estimateAbilityToConsume(1).getNanosToWaitForRefill();
    if (wait > 0) {
      throw refusal(wait);
    }
  }

  /** Counts one that has happened, whatever is left. */
  public void count(String key) {
    buckets.get(key).consumeIgnoringRateLimits(1);
  }

  private Refusal refusal(long nanosToWait) {
    return rate.limit().reached(rate.message(), Duration.ofNanos(nanosToWait));
  }
}
