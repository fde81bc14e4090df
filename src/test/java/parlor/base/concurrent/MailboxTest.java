package parlor.base.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MailboxTest {
  @Test
  void aBusyMailboxKeepsItsOrderTakesOneThreadAndLetsOthersIn() {
    Queue<Runnable> thread = new ArrayDeque<>();
    Mailbox busy = new Mailbox(thread::add);
    List<Integer> done = new ArrayList<>();
    IntStream.range(0, 100).forEach(task -> busy.execute(() -> done.add(task)));
    new Mailbox(thread::add).execute(() -> done.add(-1));
    assertThat(thread).hasSize(2);
    while (!thread.isEmpty()) {
      thread.remove().run();
    }
    assertThat(done.indexOf(-1)).isBetween(1, 99);
    assertThat(done).filteredOn(task -> task >= 0).hasSize(100).isSorted();

    busy.execute(() -> done.add(100));
    thread.remove().run();
    assertThat(done).endsWith(100);
  }

  @Test
  void anErrorInOneTaskStopsNoOther() {
    Mailbox mailbox = new Mailbox(Runnable::run);
    List<String> done = new ArrayList<>();
    mailbox.execute(
        () -> {
          throw new NoClassDefFoundError("planted");
        });
    mailbox.execute(() -> done.add("next"));
    assertThat(done).containsExactly("next");
  }
}
