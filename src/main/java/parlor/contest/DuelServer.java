package parlor.contest;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import parlor.app.RandomSources;
import parlor.app.Server;
import parlor.app.Services;
import parlor.app.config.Config;
import parlor.base.Tokens;
import parlor.base.concurrent.SystemTime;
import parlor.process.Reaper;

/** A duel's own server, on free loopback ports, with a store that goes when it does. */
public final class DuelServer implements AutoCloseable {
  private static final String NO_OFFERS =
      "This server plays a duel, so it takes no challenges or seeks. Wait for games.";

  private final SystemTime time = new SystemTime();
  private final BotActivities activities = new BotActivities(time);
  private final Path data;
  private final Server server;

  /** The settings cannot move the server, nor give it other games to play. */
  public DuelServer(Map<String, String> settings, @Nullable Path configFile) {
    try {
      data = Files.createTempDirectory("parlor-duel-");
      Reaper.watch(data);
    } catch (IOException e) {
      throw new DuelFailure("No temporary folder can be made: " + e.getMessage(), e);
    }
    Map<String, String> flags = new HashMap<>(settings);
    flags.putIfAbsent("house.pace", "0");
    flags.putAll(
        Map.of(
            "host",
            "127.0.0.1",
            "http-port",
            "0",
            "telnet-port",
            "0",
            "data",
            data.toString(),
            // The bots may know the operator's usual token, from the environment that they inherit.
            "admin.token",
            Tokens.random(),
            "members.only",
            "false",
            "store.sync",
            "process-crash",
            "tables.perpetual",
            "[]",
            "ladder.interval",
            "36500d"));
    try {
      server =
          new Server(
              new Config(flags, Map.of(), configFile),
              time,
              new Server.Options(RandomSources.REAL, activities, Optional.of(NO_OFFERS)));
    } catch (RuntimeException failure) {
      clearUp();
      throw failure;
    }
  }

  public String url() {
    return "http://127.0.0.1:" + services().network().httpPort();
  }

  Services services() {
    return server.services();
  }

  BotActivities activities() {
    return activities;
  }

  @Override
  public void close() {
    server.close();
    clearUp();
  }

  private void clearUp() {
    time.close();
    try {
      Reaper.delete(data);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
