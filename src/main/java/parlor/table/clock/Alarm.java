package parlor.table.clock;

import java.time.Duration;
import java.util.concurrent.Executor;
import parlor.base.Time;

/** A table's one timer. It may ring early, which spares setting it anew with every move. */
public final class Alarm {
  private final Time time;
  private final Executor mailbox;
  private final Runnable ring;
  private Time.Timer timer = Time.Timer.NONE;
  private long setFor = Long.MAX_VALUE;

  public Alarm(Time time, Executor mailbox, Runnable ring) {
    this.time = time;
    this.mailbox = mailbox;
    this.ring = ring;
  }

  public void ringBy(long due) {
    if (due < setFor) {
      timer.cancel();
      setFor = due;
      timer =
          time.after(
              Duration.ofMillis(Math.max(0, due - time.now())), () -> mailbox.execute(this::rang));
    }
  }

  private void rang() {
    cancel();
    ring.run();
  }

  public void cancel() {
    timer.cancel();
    setFor = Long.MAX_VALUE;
  }
}
