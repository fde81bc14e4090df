package parlor.contest;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import parlor.contest.server.ContestFailure;
import parlor.process.Launcher;
import parlor.process.OutputTail;
import parlor.process.SupervisedProcess;

/** A bot's command, which the shell runs in the present folder. For one thread. */
final class BotProcess {
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final SupervisedProcess supervised;
  private final Process shell;
  private final OutputTail stdout;
  private final OutputTail stderr;

  BotProcess(String command, String url, String token) {
    ProcessBuilder builder = Launcher.withoutStore(Launcher.shell(command));
    builder
        .environment()
        .putAll(
            Map.of(
                "PARLOR_URL", url,
                "PARLOR_TOKEN", token,
                "DICECHESS_BASE_URL", url,
                "DICECHESS_TOKEN", token));
    try {
      supervised = new SupervisedProcess(builder, GRACE);
    } catch (IOException e) {
      throw new ContestFailure("No bot can be started: " + e.getMessage(), e);
    }
    shell = supervised.process();
    stdout = new OutputTail(shell.getInputStream());
    stderr = new OutputTail(shell.getErrorStream());
  }

  OptionalInt exitCode() {
    return shell.isAlive() ? OptionalInt.empty() : OptionalInt.of(shell.exitValue());
  }

  /** Asks the bot and all that it started to end, and kills what is left a moment later. */
  void stop() {
    supervised.end();
  }

  /** The end of what it wrote. */
  record LastWords(List<String> stderr, List<String> stdout) {
    /** Its stderr or, if that is empty, its stdout. */
    String quoted() {
      if (!stderr.isEmpty()) {
        return quote("Its last lines of stderr:", stderr);
      }
      return stdout.isEmpty()
          ? "It printed nothing."
          : quote("Its stderr is empty. Its last lines of stdout:", stdout);
    }
  }

  /** Stops the bot first. */
  LastWords lastWords() throws InterruptedException {
    stop();
    return new LastWords(stderr.lines(), stdout.lines());
  }

  private static String quote(String title, List<String> lines) {
    return lines.stream()
        .map(line -> System.lineSeparator() + "  | " + line)
        .collect(Collectors.joining("", title, ""));
  }
}
