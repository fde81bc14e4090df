package parlor.games.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import parlor.base.Json;
import parlor.testing.Needs;
import parlor.testing.Play;
import parlor.testing.TestTable;

/** The test game countdown.py, and the folder through which a test watches it. */
public record Countdown(Path folder) {
  private static final String SCRIPT = "src/test/resources/parlor/games/program/countdown.py";

  public List<String> command(String fault) {
    return List.of(Needs.program("python3").toString(), "-S", SCRIPT, fault, folder.toString());
  }

  /** Ends a match with a status that has these fields, in which ' stands for ". */
  public static void end(TestTable table, String fields) {
    int seat = Play.until(table, match -> !match.questions().isEmpty()).questions().get(0).seat();
    String reply = "{'status': {'turn': 1, 'over': true, " + fields + "}}";
    ObjectNode take = Json.object().put("type", "take").put("take", 1);
    Play.act(table, seat, take.put("trick", reply.replace('\'', '"'))).join();
  }

  /** The process id of each run so far. */
  public List<Long> runs() throws IOException {
    return Files.readAllLines(folder.resolve("pids")).stream().map(Long::valueOf).toList();
  }

  public void kill() throws IOException {
    long running =
        runs().stream().filter(Countdown::isRunning).reduce((older, newer) -> newer).orElseThrow();
    ProcessHandle.of(running).orElseThrow().destroyForcibly();
  }

  public boolean isHanging() {
    return Files.exists(folder.resolve("hanging"));
  }

  /** A process that nobody has waited for still exists, but has no command any more. */
  public static boolean isRunning(long pid) {
    return ProcessHandle.of(pid).flatMap(process -> process.info().command()).isPresent();
  }
}
