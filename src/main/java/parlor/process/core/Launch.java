package parlor.process.core;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.process.Launcher;

/**
 * How to start a program.
 *
 * @param folder its working folder, if not the server's
 * @param sandboxed whether the command builds a sandbox, which it does only after {@link #release}
 */
public record Launch(List<String> command, @Nullable Path folder, boolean sandboxed) {
  /** A line for the shell, which runs with the user's own rights. */
  public static Launch ofShell(String line) {
    return new Launch(Launcher.shell(line), null, false);
  }

  /** A sandbox waits for a line, so that none begins that a server's sudden end would leave. */
  public static void release(Process sandbox) {
    try {
      sandbox.getOutputStream().write('\n');
      sandbox.getOutputStream().flush();
    } catch (IOException ended) {
      // Its exit code and its stderr say why.
    }
  }
}
