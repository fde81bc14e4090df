package parlor.cli.data;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import parlor.app.config.Config;
import parlor.app.config.Installation;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options by which a command finds a server's data folder, as the server does. */
final class DataOptions {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      scope = ScopeType.INHERIT,
      description = "The server's data folder (./data).")
  private @Nullable String data;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "The server's file of settings.")
  private @Nullable Path configFile;

  Installation installation() {
    return Installation.read(
        Config.ofProcess(data == null ? Map.of() : Map.of("data", data), configFile));
  }
}
