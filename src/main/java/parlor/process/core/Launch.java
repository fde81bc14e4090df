package parlor.process.core;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.process.Launcher;

/**
 * How to start a program.
 *
 * @param folder its working folder, if not the server's
 * @param sandboxed whether the command builds a sandbox, which ends with the server by itself
 */
public record Launch(List<String> command, @Nullable Path folder, boolean sandboxed) {
  /** A line for the shell, which runs with the user's own rights. */
  public static Launch ofShell(String line) {
    return new Launch(Launcher.shell(line), null, false);
  }
}
