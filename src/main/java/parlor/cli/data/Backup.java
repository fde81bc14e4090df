package parlor.cli.data;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import parlor.cli.terminal.Release;
import parlor.store.StoreLocation;
import parlor.store.copy.PostgresBackup;
import parlor.store.sqlite.DatabaseCopy;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Copies a store into a new data folder. */
@Command(
    name = "backup",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = {
      "Copy a store, as it is at one moment, into a new data folder.",
      "It may be in PostgreSQL, and its server may be running.",
      "To restore, start a server with --data on a copy of the backup."
    })
public final class Backup implements Callable<Integer> {
  /** From this many rows on, a copy takes long enough for a progress bar. */
  private static final int LONG_RUN = 100_000;

  @Spec private CommandSpec spec;
  @Mixin private DataOptions source = new DataOptions();

  @Parameters(paramLabel = "TARGET", description = "The folder to make.")
  private Path target;

  @Override
  public Integer call() {
    StoreLocation store = source.store();
    long matches;
    try (CopyBars bars = new CopyBars(spec.commandLine().getErr(), LONG_RUN)) {
      matches =
          store.url().isPresent()
              ? PostgresBackup.take(store.url().get(), target, bars)
              : DatabaseCopy.take(store.folder(), target, bars::isStopping);
    }
    String from = store.url().map(url -> url + " ").orElse("");
    spec.commandLine()
        .getOut()
        .println(
            "Backed up " + from + "to " + target + ". Finished matches in it: " + matches + ".");
    return 0;
  }
}
