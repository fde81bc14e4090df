package parlor.base;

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

  private Failures() {}

  /** Logs it, and exits if it is the JVM that has failed, which may be halfway through anything. */
  public static void report(String what, Throwable failure) {
    if (failure instanceof VirtualMachineError && !(failure instanceof StackOverflowError)) {
      exit(what, failure);
    }
    LOG.error(what, failure);
  }

  public static void uncaught(Thread thread, Throwable failure) {
    report("The thread " + thread.getName() + " failed", failure);
  }

  /** With no orderly stop, which would wait for the part that has failed. */
  public static void exit(String what, Throwable failure) {
    try {
      LOG.error(what + ", so the server exits", failure);
    } finally {
      Runtime.getRuntime().halt(EXIT_CODE);
    }
  }
}
