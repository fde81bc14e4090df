package parlor.process.core;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.process.Launcher;

/**
 * Stops, continues and kills process groups, in order. Java has no call for that, so a shell waits
 * to do it. When the server dies, that shell kills the group that was running. For one thread.
 */
final class GroupSignals implements AutoCloseable {
  private static final String SCRIPT =
      """
      while read -r signal group; do
        kill -s "$signal" -- "-$group"
        if [ "$signal" = CONT ]; then running=$group; elif [ "$running" = "$group" ]; then running=; fi
      done
      [ -z "$running" ] || kill -s KILL -- "-$running"
      """;

  enum Signal {
    STOP,
    CONT,
    KILL
  }

  private @Nullable Process shell;

  void send(Signal signal, long group) {
    try {
      if (shell == null || !shell.isAlive()) {
        // Ctrl-C must not reach it before it has done its work.
        shell =
            Launcher.builder(List.of("setsid", "/bin/sh", "-c", SCRIPT))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
      }
      shell.getOutputStream().write((signal + " " + group + "\n").getBytes(US_ASCII));
      shell.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    try {
      if (shell != null) {
        shell.getOutputStream().close();
        shell.onExit().join();
      }
    } catch (IOException gone) {
      // Someone has killed it.
    }
  }
}
