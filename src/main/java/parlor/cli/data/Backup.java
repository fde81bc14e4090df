package parlor.cli.data;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import parlor.cli.terminal.Interruption;
import parlor.cli.terminal.Release;
import parlor.store.sqlite.DatabaseCopy;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Copies a data folder. */
@Command(
    name = "backup",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = {
      "Copy a data folder as it is at one moment. Its server may be running.",
      "To restore, start a server with --data on a copy of the backup."
    })
public final class Backup implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private DataOptions source = new DataOptions();

  @Parameters(paramLabel = "TARGET", description = "The folder to make.")
  private Path target;

  @Override
  public Integer call() {
    try (Interruption interruption = new Interruption()) {
      long matches =
          DatabaseCopy.take(source.installation().data(), target, interruption::hasHappened);
      spec.commandLine()
          .getOut()
          .println("Backed up to " + target + ". Finished matches in it: " + matches + ".");
    }
    return 0;
  }
}
