package parlor.base.concurrent;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;

/** For work on the store that no client will ask for again, and that must outlast an outage. */
public final class Retries {
  static final Duration PAUSE = Duration.ofSeconds(1);
  static final int MAX_ATTEMPTS = 60;

  private Retries() {}

  /**
   * Does the work again while it is refused as unavailable. Play time stands still in an outage, so
   * one of any length costs a single attempt.
   */
  public static <T> CompletableFuture<T> whileUnavailable(
      Time playTime, Supplier<CompletableFuture<T>> work) {
    return attempt(playTime, work, MAX_ATTEMPTS);
  }

  private static <T> CompletableFuture<T> attempt(
      Time playTime, Supplier<CompletableFuture<T>> work, int left) {
    return completedFuture(work)
        .thenCompose(Supplier::get)
        .exceptionallyCompose(
            failure -> {
              if (left == 1
                  || !(failure.getCause() instanceof Refusal refusal)
                  || refusal.code() != Code.UNAVAILABLE) {
                return failedFuture(failure);
              }
              CompletableFuture<Boolean> paused = new CompletableFuture<>();
              playTime.after(PAUSE, () -> paused.complete(true));
              return paused.thenCompose(over -> attempt(playTime, work, left - 1));
            });
  }
}
