package parlor.net.limits;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.testing.ManualTime;

class RequestBudgetTest {
  private static final int FAILED_LOGINS = 3;

  static Stream<Arguments> rates() {
    return Stream.of(
        Arguments.of(RequestBudget.Kind.REQUEST, RequestBudget.REQUESTS, Limit.REQUESTS),
        Arguments.of(
            RequestBudget.Kind.REFUSED_MOVE, RequestBudget.REFUSED_MOVES, Limit.REFUSED_MOVES),
        Arguments.of(RequestBudget.Kind.FAILED_LOGIN, FAILED_LOGINS, Limit.FAILED_LOGINS));
  }

  @ParameterizedTest
  @MethodSource("rates")
  void eachMinuteAllowsItsRateAndNoMore(RequestBudget.Kind kind, int rate, Limit limit) {
    ManualTime time = new ManualTime();
    RequestBudget budget = new RequestBudget(time, FAILED_LOGINS);
    for (int minute = 0; minute < 2; minute++) {
      IntStream.range(0, rate).forEach(sent -> budget.count(kind));
      assertThat(budget.exceeded()).isEmpty();
      time.advance(Duration.ofSeconds(45));
      budget.count(kind);
      assertThat(budget.exceeded().flatMap(Refusal::limit)).contains(limit);
      assertThat(budget.exceeded().orElseThrow().retryAfter()).hasSeconds(15);
      time.advance(Duration.ofSeconds(15));
      assertThat(budget.exceeded()).isEmpty();
    }
  }
}
