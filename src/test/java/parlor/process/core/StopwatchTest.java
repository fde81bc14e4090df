package parlor.process.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import parlor.testing.ManualTime;

/** What a program is charged, from what Linux would say of it. */
class StopwatchTest {
  private final ManualTime time = new ManualTime();
  private final Set<String> processes = new HashSet<>(Set.of("1"));
  private final Stopwatch stopwatch =
      new Stopwatch(this::usage, true, time, () -> time.now() * 1_000_000);
  private long ran;
  private long waited;
  private long ofEndedThreads;

  private ProcessUsage usage() {
    return new ProcessUsage(
        (ran + ofEndedThreads) / 10 * 10,
        Set.copyOf(processes),
        Map.of("1", new ProcessUsage.Scheduled(ran * 1_000_000, waited * 1_000_000)),
        0,
        false);
  }

  /** In each 10 ms its threads run for so many, and wait for so many. */
  private void pass(int millis, int running, int waiting) {
    for (int passed = 0; passed < millis; passed += 10) {
      time.advance(Duration.ofMillis(10));
      ran += running;
      waited += waiting;
      stopwatch.look();
    }
  }

  @Test
  void sleepIsChargedUpToTheMargin() {
    stopwatch.begin(100);
    pass(120, 0, 0);
    assertThat(stopwatch.isOver()).isFalse();
    pass(10, 0, 0);
    assertThat(stopwatch.isOver()).isTrue();
  }

  @Test
  void waitingForTheCoreIsFreeAndEarlierMovesDoNotCount() {
    for (int move = 0; move < 20; move++) {
      stopwatch.begin(50);
      pass(move % 2 == 0 ? 20 : 160, move % 2 == 0 ? 10 : 3, move % 2 == 0 ? 0 : 7);
      assertThat(stopwatch.isOver()).isFalse();
    }
    assertThat(stopwatch.chargedMillis()).isBetween(48L, 70L);
  }

  @Test
  void noSpanLastsOverFourTimesItsLimit() {
    stopwatch.begin(100);
    pass(490, 0, 10);
    assertThat(stopwatch.isOver()).isTrue();
  }

  @Test
  void aPauseOfTheServersIsFree() {
    stopwatch.begin(100);
    time.advance(Duration.ofSeconds(1));
    stopwatch.look();
    assertThat(stopwatch.chargedMillis()).isEqualTo(15);
  }

  @Test
  void itsOwnThreadsGainItNothingEvenIfTheyEnd() {
    stopwatch.begin(100);
    pass(130, 10, 70);
    assertThat(stopwatch.chargedMillis()).isGreaterThanOrEqualTo(80);
    pass(50, 10, 70);
    assertThat(stopwatch.isOver()).isTrue();
    stopwatch.begin(100);
    ofEndedThreads = 200;
    pass(200, 0, 10);
    assertThat(stopwatch.isOver()).isTrue();
  }

  @Test
  void norDoChildrenThatTakeTheirTimeWithThem() {
    stopwatch.begin(100);
    for (int child = 2; child < 15; child++) {
      processes.add("" + child);
      pass(10, 0, 80);
      processes.remove("" + child);
    }
    assertThat(stopwatch.isOver()).isTrue();
  }

  @Test
  void aThreadsNameIsNoMemory() {
    assertThat(ProcessUsage.kibibytes("Name:\tVmPTE:1 kB\nState:\tZ (zombie)\n")).isZero();
    assertThat(
            ProcessUsage.kibibytes(
                "Name:\t\rVmPTE:1 kB\nRssAnon:\t  700 kB\nVmPTE:\t40 kB\nVmSwap:\t2 kB\n"))
        .isEqualTo(742);
  }
}
