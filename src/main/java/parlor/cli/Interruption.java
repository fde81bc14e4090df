package parlor.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** After Ctrl-C or SIGTERM, keeps the process until a command has cleaned up and closed this. */
final class Interruption implements AutoCloseable {
  private static final long CLEAN_UP_SECONDS = 20;

  private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
  private volatile boolean matchEvent;

  Interruption() {
    Runtime.getRuntime().addShutdownHook(new Thread(this::awaitCleanUp, "stop"));
  }

  private void awaitCleanUp() {
    matchEvent = true;
    cleanedUp.completeOnTimeout(false, CLEAN_UP_SECONDS, TimeUnit.SECONDS).join();
  }

  boolean hasHappened() {
    return matchEvent;
  }

  @Override
  public void close() {
    cleanedUp.complete(true);
  }
}
