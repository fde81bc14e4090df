package parlor.cli.terminal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** After Ctrl-C or SIGTERM, keeps the process until a command has cleaned up and closed this. */
public final class Interruption implements AutoCloseable {
  private static final long CLEAN_UP_SECONDS = 20;

  private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
  private volatile boolean happened;

  public Interruption() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::awaitCleanUp, "stop"));
  }

  private void awaitCleanUp() {
    happened = true;
    cleanedUp.completeOnTimeout(false, CLEAN_UP_SECONDS, TimeUnit.SECONDS).join();
  }

  public boolean hasHappened() {
    return happened;
  }

  @Override
  public void close() {
    cleanedUp.complete(true);
  }
}
