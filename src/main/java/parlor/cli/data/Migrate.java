package parlor.cli.data;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import parlor.app.config.Installation;
import parlor.cli.terminal.Release;
import parlor.store.copy.FolderMigration;
import parlor.store.postgres.PostgresUrl;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Moves a data folder's store to PostgreSQL. */
@Command(
    name = "migrate",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = {
      "Copy a data folder's store to an empty PostgreSQL database, and check the copy.",
      "Stop the server first. If the copy is cut short, run the same command again."
    })
public final class Migrate implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private DataOptions source = new DataOptions();

  @Option(
      names = "--to",
      paramLabel = "URL",
      description =
          "Such as postgres://user@host/database (store.url). The password may be in it, in"
              + " store.password or in PARLOR_STORE_PASSWORD.")
  private @Nullable String to;

  @Override
  public Integer call() {
    Installation installation =
        source.installation(to == null ? Map.of() : Map.of(DataOptions.URL_KEY, to));
    PostgresUrl url =
        installation
            .storeUrl()
            .orElseThrow(
                () -> new ParameterException(spec.commandLine(), "Name a database with --to URL."));
    Path folder = installation.data().toAbsolutePath().normalize();
    FolderMigration.Moved moved;
    try (CopyBars bars = new CopyBars(spec.commandLine().getErr(), 0)) {
      moved = new FolderMigration(folder, url, bars).run();
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println(
        (moved.earlier() ? "An earlier run has copied " : "Copied ")
            + folder
            + " to "
            + url
            + ", and the copy is checked. Finished matches in it: "
            + moved.matches()
            + ".");
    out.println(
        "Next, start the server on the same data folder, with store.url set to the same URL"
            + " (in its file of settings, or as PARLOR_STORE_URL).");
    out.println("The folder's parlor.db* files are no longer used. Delete them once all is well.");
    return 0;
  }
}
