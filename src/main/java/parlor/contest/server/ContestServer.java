package parlor.contest.server;

import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.app.RandomSources;
import parlor.app.Server;
import parlor.app.Services;
import parlor.app.config.Config;
import parlor.base.Tokens;
import parlor.base.concurrent.SystemTime;
import parlor.process.Reaper;

/** A duel's or a league's own server, on free loopback ports. */
public final class ContestServer implements AutoCloseable {
  private final SystemTime time = new SystemTime();
  private final BotActivities activities = new BotActivities(time);
  private final Path data;
  private final boolean isTemporary;
  private final Server server;

  /**
   * What the user has asked of the server.
   *
   * @param contest {@code duel} or {@code league}
   * @param settings cannot move the server, nor give it other games to play
   * @param data keeps the matches. Without it, the store goes when the server does
   */
  public record Wishes(
      String contest,
      Map<String, String> settings,
      @Nullable Path configFile,
      @Nullable Path data) {}

  /** {@code beforePlay} is called before any recovered match goes on. */
  public ContestServer(Wishes wishes, Consumer<Server> beforePlay) {
    isTemporary = wishes.data() == null;
    data = requireNonNullElseGet(wishes.data(), () -> temporaryFolder(wishes.contest()));
    Map<String, String> flags = new HashMap<>(wishes.settings());
    flags.putIfAbsent("house.pace", "0");
    flags.put("host", "127.0.0.1");
    flags.put("http-port", "0");
    flags.put("telnet-port", "0");
    flags.put("data", data.toString());
    // A config file may be the operator's, whose store is not ours to play in.
    List.of("store.url", "store.user", "store.password").forEach(key -> flags.put(key, "none"));
    // The bots may know the operator's usual token, from the environment that they inherit.
    flags.put("admin.token", Tokens.random());
    flags.put("members.only", "false");
    flags.put("hosting.enabled", "false");
    // A failing program would hold its games for ever.
    flags.put("reload", "false");
    // A power cut loses only the last moves, and those are played again.
    flags.put("store.sync", "process-crash");
    flags.put("store.keep", "none");
    flags.put("tables.perpetual", "[]");
    flags.put("ladder.interval", "36500d");
    String noOffers =
        "This server plays a "
            + wishes.contest()
            + ", so it takes no challenges or seeks. Wait for games.";
    try {
      server =
          new Server(
              new Config(flags, Map.of(), wishes.configFile()),
              time,
              new Server.Options(
                  RandomSources.REAL, activities, Optional.of(noOffers), beforePlay));
    } catch (RuntimeException failure) {
      clearUp();
      throw failure;
    }
  }

  private static Path temporaryFolder(String contest) {
    try {
      Path folder = Files.createTempDirectory("parlor-" + contest + "-");
      Reaper.watch(folder);
      return folder;
    } catch (IOException e) {
      throw new ContestFailure("No temporary folder can be made: " + e.getMessage(), e);
    }
  }

  public String url() {
    return server.localUrl();
  }

  public Services services() {
    return server.services();
  }

  public BotActivities activities() {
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
      if (isTemporary) {
        Reaper.delete(data);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
