package parlor.door.admin;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Time;
import parlor.match.Plan;
import parlor.play.PlayService;
import parlor.table.message.TableSnapshot;

/** Lets the running matches finish while none starts. For any thread. */
public final class Drain {
  private static final Logger LOG = LoggerFactory.getLogger(Drain.class);
  private static final Duration LOOK_INTERVAL = Duration.ofSeconds(1);

  private final PlayService play;
  private final Time time;
  private final Runnable stopStarts;
  private final AtomicBoolean begun = new AtomicBoolean();
  private final CompletableFuture<Void> done = new CompletableFuture<>();

  public Drain(PlayService play, Time time, Runnable stopStarts) {
    this.play = play;
    this.time = time;
    this.stopStarts = stopStarts;
  }

  void begin() {
    if (begun.compareAndSet(false, true)) {
      stopStarts.run();
      LOG.info("Draining: no match starts, and the server stops once {} have ended", running());
      time.every(
          LOOK_INTERVAL,
          () -> {
            if (running() == 0) {
              done.complete(null);
            }
          });
    }
  }

  boolean hasBegun() {
    return begun.get();
  }

  /** The perpetual tables keep nobody waiting: they go on at the next start. */
  long running() {
    return play.tables()
        .map(TableSnapshot::match)
        .filter(match -> match.isLive() && match.plan().kind() != Plan.Kind.PERPETUAL)
        .count();
  }

  /** Done once the server may stop. */
  public CompletableFuture<Void> whenDone() {
    return done;
  }
}
