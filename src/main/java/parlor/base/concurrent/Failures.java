package parlor.base.concurrent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What becomes of a failure that nobody expects. All that was acknowledged is durable, so a process
 * that cannot trust its memory does best to exit and be started again.
 */
public final class Failures {
  private static final Logger LOG = LoggerFactory.getLogger(Failures.class);

  /** As the JVM's own, when it is told to exit on running out of memory. */
  public static final int EXIT_CODE = 3;

  private static final byte[] LAST_WORDS =
      "parlor: out of memory, so the server exits. Give Java more with -Xmx.\n".getBytes(UTF_8);
  private static final PrintStream ERROR_OUTPUT = System.err;

  /** Not a constant, whose text would be made only when it is first used. */
  private static final String THREAD_FAILED = "A thread failed".intern();

  private static final Runtime RUNTIME = Runtime.getRuntime();

  private Failures() {}

  /** Loads all that an exit needs, which a full heap would have no room for. */
  public static void prepare() {
    ERROR_OUTPUT.write(LAST_WORDS, 0, 0);
    Thread hook = new Thread(() -> {});
    RUNTIME.addShutdownHook(hook);
    RUNTIME.removeShutdownHook(hook);
    isFatal(new InternalError());
  }

  /** Whether it is the JVM that has failed, which may be halfway through anything. */
  private static boolean isFatal(Throwable failure) {
    return failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError);
  }

  /** Logs it, and exits if it is fatal. */
  public static void report(String what, Throwable failure) {
    if (isFatal(failure)) {
      exit(what, failure);
    }
    LOG.error(what, failure);
  }

  public static void uncaught(Thread thread, Throwable failure) {
    if (isFatal(failure)) {
      exit(THREAD_FAILED, failure);
    }
    LOG.error("The thread {} failed", thread.getName(), failure);
  }

  /** For a cause that needs no stack trace. */
  public static void exit(String what) {
    exit(what, null);
  }

  /** With no orderly stop, which would wait for the part that has failed. */
  public static void exit(String what, @Nullable Throwable failure) {
    try {
      LOG.error(what + ", so the server exits", failure);
    } catch (Throwable noRoomToLog) {
      ERROR_OUTPUT.write(LAST_WORDS, 0, LAST_WORDS.length);
    } finally {
      RUNTIME.halt(EXIT_CODE);
    }
  }
}
