package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.Mailbox;
import parlor.base.concurrent.SystemTime;
import parlor.testing.TestServer;

/** A server that cannot go on exits, so that whoever runs it can start it again. */
class FatalErrorTest {
  @ParameterizedTest
  @CsvSource({
    "writer, The store's writer failed",
    "mailbox, A task failed",
    "timer, A timer failed",
    "heap, ''"
  })
  void itExitsWithTheCause(String where, String cause, @TempDir Path data) throws Exception {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Xmx48m",
                "-cp",
                System.getProperty("java.class.path"),
                Planted.class.getName(),
                where,
                data.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(process.inputReader().lines())
        .anyMatch(line -> line.contains(cause + ", so the server exits"));
    assertThat(process.waitFor(30, TimeUnit.SECONDS)).isTrue();
    assertThat(process.exitValue()).isEqualTo(Failures.EXIT_CODE);
  }

  static final class Planted {
    private static Object[] kept;

    private Planted() {}

    private static void keepHeapFull() {
      long until = System.nanoTime() + Duration.ofSeconds(20).toNanos();
      for (int size = 4_096; System.nanoTime() < until; ) {
        try {
          Object[] more = new Object[size];
          more[0] = kept;
          kept = more;
        } catch (OutOfMemoryError full) {
          size = 1;
        }
      }
    }

    public static void main(String[] args) throws InterruptedException {
      Runnable outOfMemory =
          () -> {
            throw new OutOfMemoryError("planted");
          };
      switch (args[0]) {
        case "mailbox" -> new Mailbox(Runnable::run).execute(outOfMemory);
        case "timer" -> new SystemTime().after(Duration.ZERO, outOfMemory);
        case "heap" -> {
          new TestServer(Path.of(args[1]));
          keepHeapFull();
        }
        default -> {
          TestServer server = new TestServer(Path.of(args[1]));
          server
              .services()
              .store()
              .onCommit(
                  nanos -> {
                    throw new AssertionError("planted");
                  });
          server.services().store().documents("any", String.class).put("key", "value");
        }
      }
      // It ends by itself if the fault is swallowed.
      Thread.sleep(20_000);
    }
  }
}
