package parlor.bots.house;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Refusal;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.bots.handin.BotBuilder;
import parlor.bots.handin.BuiltBot;
import parlor.bots.handin.HandIn;
import parlor.bots.run.BotRunner;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.Question;
import parlor.play.PlayService;
import parlor.process.core.Cores;
import parlor.process.core.Launch;
import parlor.table.message.TableChange;
import parlor.table.message.TableListener;
import parlor.table.message.TableSnapshot;

/** The house bots that the operator adds from files, which run as handed-in bots. Thread-safe. */
public final class FileBots implements TableListener, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(FileBots.class);

  /**
   * Which there are, and their limits.
   *
   * @param files by game, and then by short name
   */
  public record Settings(
      Map<String, Map<String, Path>> files,
      BotBuilder.Settings build,
      BotRunner.Settings run,
      int cores) {}

  private final PlayService play;
  private final BotRunner runner;

  /** By the key of their setting. */
  private final Map<String, Launch> launches = new HashMap<>();

  /**
   * Builds them all in the folder, before the tables start.
   *
   * @throws StartFailure if one is missing or does not build
   */
  public FileBots(Settings settings, Path folder, PlayService play, Time time) {
    this.play = play;
    Cores cores = new Cores(settings.cores());
    try {
      build(settings, builder(settings, folder, cores, time));
    } catch (RuntimeException failure) {
      cores.close();
      throw failure;
    }
    runner = new BotRunner(settings.run(), new BotRunner.Parts(play, this::launch, cores, time));
    play.follow(this);
  }

  /**
   * The files are the operator's own, as a game's program is, so they run without a sandbox too.
   */
  private static BotBuilder builder(Settings settings, Path folder, Cores cores, Time time) {
    try {
      return new BotBuilder(settings.build(), folder, cores, time, false);
    } catch (Refusal noSandbox) {
      LOG.warn(
          "House bots from files run with all of this user's rights. {}", noSandbox.getMessage());
    }
    try {
      return new BotBuilder(settings.build(), folder, cores, time, true);
    } catch (Refusal noFolder) {
      throw new StartFailure(String.valueOf(noFolder.getMessage()), noFolder);
    }
  }

  private void build(Settings settings, BotBuilder builder) {
    Map<String, CompletableFuture<BuiltBot>> builds = new LinkedHashMap<>();
    settings
        .files()
        .forEach(
            (game, files) ->
                files.forEach(
                    (name, file) -> {
                      String key = key(game, name);
                      builds.put(key, builder.build(handIn(key, file)));
                    }));
    builds.forEach(
        (key, build) -> {
          try {
            launches.put(key, build.join().launch());
          } catch (CompletionException failure) {
            throw new StartFailure(key + ": " + Refusal.of(failure).getMessage(), failure);
          }
        });
  }

  /** A link is followed, since the operator named it. */
  private static HandIn handIn(String key, Path file) {
    try {
      return new HandIn(HandIn.at(file).fileName(), file.toRealPath());
    } catch (IOException e) {
      throw new StartFailure(key + ": there is no file or folder " + file.toAbsolutePath(), e);
    }
  }

  private static String key(String game, String name) {
    return "games." + game + ".bots." + name;
  }

  private CompletableFuture<Launch> launch(String game, Player bot) {
    return completedFuture(requireNonNull(launches.get(key(game, HouseBots.shortName(bot)))));
  }

  /** Takes on a house bot's question, if that bot is one of these. */
  public boolean ask(Match match, Question question) {
    Player bot = match.seats().get(question.seat());
    if (!launches.containsKey(key(match.plan().game(), HouseBots.shortName(bot)))) {
      return false;
    }
    runner.ask(match, question);
    // This is not the table's thread, so the match's end may have been told already.
    play.ofMatch(match.id()).map(TableSnapshot::match).ifPresent(runner::release);
    return true;
  }

  @Override
  public void changed(TableChange change) {
    Match match = change.match();
    runner.release(match);
    TableSnapshot before = change.before();
    match
        .conductLog()
        .faults()
        .forEach(
            (seat, fault) -> {
              if (match.seats().get(seat).isHouse()
                  && before != null
                  && !before.match().conductLog().faults().containsKey(seat)) {
                LOG.warn(
                    "{} fails, and loses {}: {}",
                    match.seats().get(seat).name(),
                    Ids.match(match.id()),
                    String.join(" ", fault.inWords()));
              }
            });
  }

  @Override
  public void close() {
    runner.close();
  }
}
