package parlor.reliability;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import parlor.base.concurrent.Threads;
import parlor.cli.Main;

/**
 * Runs the server, and at a byte on stdin takes most of its heap, as matches that grow would. What
 * clients can make of it depends on the collector's timing, and on the size of each thing.
 */
public final class Ballast {
  private static final double SHARE = 0.88;
  private static final int PIECE_BYTES = 16 * 1024;
  private static final List<byte[]> KEPT = new ArrayList<>();

  private Ballast() {}

  /** Puts this class in the place of the jar's own main class. */
  static void carry(List<String> command) {
    int flag = command.indexOf("-jar");
    String classes = Path.of("target", "test-classes").toAbsolutePath().toString();
    command.set(flag, "-cp");
    command.set(flag + 1, command.get(flag + 1) + File.pathSeparator + classes);
    command.add(flag + 2, Ballast.class.getName());
  }

  public static void main(String[] args) {
    Threads.named("ballast").newThread(Ballast::fillWhenTold).start();
    Main.main(args);
  }

  private static void fillWhenTold() {
    try {
      System.in.read();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    System.gc();
    Runtime heap = Runtime.getRuntime();
    double wanted = SHARE * heap.maxMemory() - (heap.totalMemory() - heap.freeMemory());
    while ((long) KEPT.size() * PIECE_BYTES < wanted) {
      KEPT.add(new byte[PIECE_BYTES]);
    }
    System.gc();
  }
}
