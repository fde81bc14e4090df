package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import parlor.base.Json;

/** What {@code parlor duel} did, run inside this process. */
record DuelRun(int exit, String out, String err) {
  /** The flags are split at spaces, and what follows them is taken as it is. */
  static DuelRun of(String flags, String... more) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Main.commandLine()
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(
                Stream.concat(Stream.of(("duel " + flags).split(" ")), Stream.of(more))
                    .toArray(String[]::new));
    return new DuelRun(exit, out.toString(), err.toString());
  }

  DuelRun expect(int code) {
    assertThat(exit).as("the exit code, after:%n%s%s", err, out).isEqualTo(code);
    return this;
  }

  ObjectNode json() {
    return Json.object(out);
  }

  /** The complaint of a duel that must have ended in an error, with no report. */
  String error() {
    assertThat(expect(ContestFlags.ERROR).out).isEmpty();
    return err;
  }
}
