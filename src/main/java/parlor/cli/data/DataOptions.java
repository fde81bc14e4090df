package parlor.cli.data;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import parlor.app.config.Config;
import parlor.app.config.Installation;
import parlor.app.config.Settings;
import parlor.base.StartFailure;
import parlor.store.StoreLocation;
import parlor.store.postgres.PostgresUrl;
import parlor.store.sqlite.StoreUrlFile;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options by which a command finds a server's data folder and store, as the server does. */
final class DataOptions {
  static final String URL_KEY = "store.url";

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

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      scope = ScopeType.INHERIT,
      description = "One of the server's settings, such as store.url; may be repeated.")
  private Map<String, String> settings = new LinkedHashMap<>();

  boolean isAnyGiven() {
    return data != null || configFile != null || !settings.isEmpty();
  }

  Installation installation() {
    return installation(Map.of());
  }

  /** A command's own flags beat all other settings. */
  Installation installation(Map<String, String> ownFlags) {
    Map<String, String> flags = new LinkedHashMap<>(settings);
    flags.putAll(ownFlags);
    if (data != null) {
      flags.put("data", data);
    }
    Config config = Config.ofProcess(flags, configFile);
    Installation installation = Installation.read(config);
    // The server's other settings may be passed along, but a misspelt one must not go unnoticed.
    if (config.hasUnreadFlags()) {
      Settings.read(config);
      config.rejectUnknownKeys();
    }
    return installation;
  }

  /**
   * The store to read. A folder that is named here, and whose server never used PostgreSQL, is
   * meant itself: the {@code store.url} of the environment is the live server's, not a backup's.
   */
  StoreLocation store() {
    Installation installation = installation();
    Path folder = installation.data();
    StoreUrlFile file = new StoreUrlFile(folder);
    boolean folderNamed = data != null || settings.containsKey("data");
    boolean urlNamed = settings.containsKey(URL_KEY);
    Optional<PostgresUrl> url =
        installation.storeUrl().filter(given -> urlNamed || !folderNamed || file.exists());
    if (url.isEmpty()) {
      file.requireAbsent();
    } else if (folderNamed && file.hasOwnStore()) {
      throw new StartFailure(
          "The folder " + folder + " has a store of its own. Leave out --data, or store.url.");
    } else if (folderNamed && !urlNamed && !file.names(url.get().toString())) {
      throw new StartFailure(
          file.whereabouts()
              + ", but store.url names "
              + url.get()
              + ". Say which to read with --set store.url=URL.");
    }
    return new StoreLocation(folder, url);
  }
}
