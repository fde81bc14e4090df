package parlor.cli.data;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import parlor.account.roster.Roster;
import parlor.base.StartFailure;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code parlor admin import}. Only the links go to stdout, so that it can be kept as a file. */
@Command(
    name = "import",
    description = "Make members from a roster in CSV, and print their sign-in links as CSV.")
final class ImportRoster implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "With a column name, and optionally email, group and role.")
  private Path file = Path.of("");

  @Option(names = "--email", description = "Print each email too, in a third column.")
  private boolean email;

  @Override
  public void run() {
    Admin admin = (Admin) spec.parent().userObject();
    JsonNode imported = admin.client().upload("/import?email=" + email, read());
    PrintWriter out = spec.commandLine().getOut();
    out.print(imported.path("csv").asText());
    out.flush();
    Stream.concat(imported.path("notes").valueStream(), Stream.of(imported.path("message")))
        .forEach(line -> spec.commandLine().getErr().println(line.asText()));
  }

  private byte[] read() {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(Roster.MAX_BYTES + 1);
      if (bytes.length > Roster.MAX_BYTES) {
        throw new StartFailure(
            "A roster may take " + (Roster.MAX_BYTES >> 20) + " MiB, and " + file + " is larger.");
      }
      return bytes;
    } catch (IOException e) {
      throw new StartFailure(
          "The roster "
              + file
              + (e instanceof NoSuchFileException ? " is not there." : " cannot be read."),
          e);
    }
  }
}
