package parlor.base.concurrent;

import static java.util.concurrent.CompletableFuture.failedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.testing.ManualTime;

class RetriesTest {
  private static int attemptsAt(RuntimeException failure) {
    ManualTime time = new ManualTime();
    AtomicInteger attempts = new AtomicInteger();
    CompletableFuture<Object> result =
        Retries.whileUnavailable(
            time,
            () -> {
              attempts.incrementAndGet();
              return failedFuture(failure);
            });
    time.advance(Duration.ofHours(1));
    assertThat(result)
        .failsWithin(Duration.ZERO)
        .withThrowableThat()
        .havingCause()
        .isSameAs(failure);
    return attempts.get();
  }

  @Test
  void itGivesUpInTheEnd() {
    assertThat(attemptsAt(Refusal.bare(Code.UNAVAILABLE))).isEqualTo(Retries.MAX_ATTEMPTS);
  }

  @Test
  void otherFailuresAreFinal() {
    assertThat(attemptsAt(Refusal.bare(Code.NOT_FOUND))).isOne();
    assertThat(attemptsAt(new IllegalStateException())).isOne();
  }
}
