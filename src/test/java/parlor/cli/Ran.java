package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import picocli.CommandLine;

/** What a command did, run in this process. */
public record Ran(int exit, String out, String err) {
  public static Ran parlor(Object... arguments) {
    return of(Main.commandLine(), arguments);
  }

  public static Ran admin(Path data, String... words) {
    return parlor(Stream.concat(Stream.of("admin", "--data", data), Stream.of(words)).toArray());
  }

  public static Ran of(CommandLine command, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        command
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    return new Ran(exit, out.toString(), err.toString());
  }

  /** The output of a command that must have worked. */
  public String said() {
    assertThat(exit).as(err).isZero();
    return out.strip();
  }

  /** The one line of a command that must have failed. */
  public String cause() {
    assertThat(exit).as(out).isNotZero();
    assertThat(err).hasLineCount(1);
    return err;
  }
}
