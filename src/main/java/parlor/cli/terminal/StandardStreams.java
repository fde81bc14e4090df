package parlor.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import parlor.app.config.NativeText;
import picocli.CommandLine;

/** The process's stdout and stderr. */
public final class StandardStreams {
  private StandardStreams() {}

  /** In an ASCII locale Java prints Zoë as Zo?. It comes before anything keeps a stream. */
  public static void widen() {
    if (NativeText.isTerminalAscii()) {
      System.setOut(utf8(FileDescriptor.out));
      System.setErr(utf8(FileDescriptor.err));
    }
  }

  private static PrintStream utf8(FileDescriptor stream) {
    return new PrintStream(new BufferedOutputStream(new FileOutputStream(stream)), true, UTF_8);
  }

  /** Picocli encodes by itself, whatever the stream would do. */
  public static CommandLine widen(CommandLine command) {
    return NativeText.isTerminalAscii()
        ? command
            .setOut(new PrintWriter(System.out, true, UTF_8))
            .setErr(new PrintWriter(System.err, true, UTF_8))
        : command;
  }
}
