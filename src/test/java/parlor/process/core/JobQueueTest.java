package parlor.process.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobQueueTest {
  private final AtomicLong nanos = new AtomicLong();
  private final JobQueue queue = new JobQueue(nanos::get);
  private final List<String> ran = new ArrayList<>();

  private Core.Job job(String name) {
    return () -> () -> ran.add(name);
  }

  private void runFor(int jobs, Duration each) throws InterruptedException {
    for (int done = 0; done < jobs; done++) {
      queue.take().run().run();
      nanos.addAndGet(each.toNanos());
    }
  }

  @Test
  void choresComeFirstThenPeopleThenTheRestByArrivalAndHeadStart() throws InterruptedException {
    queue.add(Duration.ZERO, job("early"));
    nanos.addAndGet(Duration.ofSeconds(10).toNanos());
    queue.add(Duration.ofSeconds(9), job("late"));
    queue.add(Duration.ofSeconds(11), job("ahead"));
    queue.addForPerson(job("person"));
    queue.addChore(job("chore"));
    runFor(5, Duration.ZERO);
    assertThat(ran).containsExactly("chore", "person", "ahead", "early", "late");
  }

  @Test
  void peopleHoldTheOthersUpForAMinuteAtMost() throws InterruptedException {
    queue.add(Duration.ZERO, job("bot"));
    IntStream.range(0, 4).forEach(count -> queue.addForPerson(job("person")));
    runFor(5, Duration.ofSeconds(25));
    assertThat(ran).containsExactly("person", "person", "person", "bot", "person");
  }
}
