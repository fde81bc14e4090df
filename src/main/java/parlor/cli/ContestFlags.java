package parlor.cli;

import static java.util.Objects.requireNonNullElse;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import parlor.app.config.Config;
import parlor.base.Refusal;
import parlor.base.StartFailure;
import parlor.cli.terminal.Bars;
import parlor.cli.terminal.Interruption;
import parlor.contest.Contest;
import parlor.contest.ContestOptions;
import parlor.contest.server.ContestFailure;
import parlor.contest.server.ContestServer;
import parlor.contest.side.Side;
import parlor.contest.stats.Sprt;
import parlor.match.Script;
import parlor.store.sqlite.StoreUrlFile;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** The flags that a duel and a league share. */
final class ContestFlags {
  static final int ERROR = 3;

  private static final int USUAL_TEST_GAMES = 20_000;
  private static final int MAX_GAMES = 10_000_000;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(names = "--game", paramLabel = "ID", required = true, description = "The game's id.")
  private String game;

  @Option(
      names = "--games",
      paramLabel = "N",
      description =
          "How many each table plays (100 in a duel; in a league, one in each seat); with --sprt, at most ("
              + USUAL_TEST_GAMES
              + ").")
  private @Nullable Integer games;

  @Option(
      names = "--sprt",
      paramLabel = "ELO0,ELO1",
      converter = Bounds.class,
      description =
          "Stop two bots' games as soon as it is clear which of these is nearer to the first one's lead.")
  private @Nullable Sprt sprt;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      description = "Games at once (1 in a duel, one for each core in a league).")
  private @Nullable Integer concurrency;

  @Option(
      names = "--turn-limit",
      paramLabel = "TIME",
      converter = Span.class,
      description = "A slower move loses its game (10s).")
  private @Nullable Duration turnLimit;

  @Mixin private SideFlags sideFlags = new SideFlags();

  @Option(
      names = "--start-limit",
      paramLabel = "TIME",
      converter = Span.class,
      description =
          "How long a bot may take to connect to the bot API, or an engine to get ready (30s).")
  private Duration startLimit = Duration.ofSeconds(30);

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same dice and openings (a secret, random one).")
  private @Nullable Long seed;

  @Option(
      names = "--opening",
      paramLabel = "N",
      description =
          "Random actions that open each game without dice (2; 4 in Connect-4 and chess).")
  private @Nullable Integer opening;

  @Option(
      names = "--reuse",
      negatable = true,
      description = "Keep a bot's process from one game to the next, for speed (only an engine's).")
  private @Nullable Boolean reuse;

  @Option(
      names = "--trust",
      description = "Build and run handed-in bots with your own rights, and no sandbox.")
  private boolean trust;

  @Mixin private ContestFileFlags files = new ContestFileFlags();

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Settings for the server, such as a game of your own or a language.")
  private @Nullable Path configFile;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "One such setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  /** What a command does with its contest. It gives the exit code. */
  interface Proceedings {
    int of(Contest contest) throws InterruptedException;
  }

  boolean json() {
    return json;
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }

  ContestOptions options(
      List<Side> sides,
      boolean gauntlet,
      @Nullable Integer seats,
      @Nullable Integer usualGames,
      int usualConcurrency) {
    Integer usual = sprt == null ? usualGames : Integer.valueOf(USUAL_TEST_GAMES);
    Integer asked = games == null ? usual : games;
    int atOnce =
        requireNonNullElse(concurrency, Math.min(usualConcurrency, ContestOptions.MAX_CONCURRENCY));
    requireRange("--games", requireNonNullElse(asked, 1), 1, MAX_GAMES);
    requireRange("--concurrency", atOnce, 1, ContestOptions.MAX_CONCURRENCY);
    requireRange("--opening", requireNonNullElse(opening, 0), 0, Script.MAX_OPENING);
    if (sides.stream().map(Side::text).anyMatch(String::isBlank)) {
      throw new ParameterException(
          spec.commandLine(),
          "A bot is a house bot, a file or a command, and one of these is empty.");
    }
    SideFlags.Assigned assigned = assign(sides);
    return new ContestOptions(
        game,
        assigned.sides(),
        gauntlet,
        seats,
        asked,
        sprt,
        seed,
        opening,
        files.book(game, opening),
        new ContestOptions.Running(atOnce, turnLimit, startLimit, reuse, trust, assigned.shared()),
        files.output(game));
  }

  private SideFlags.Assigned assign(List<Side> sides) {
    try {
      return sideFlags.assign(sides, turnLimit);
    } catch (IllegalArgumentException wrong) {
      throw new ParameterException(spec.commandLine(), wrong.getMessage(), wrong);
    }
  }

  private void requireRange(String flag, int value, int min, int max) {
    if (value < min || value > max) {
      throw new ParameterException(
          spec.commandLine(),
          flag + " must be from " + min + " to " + max + ", not " + value + ".");
    }
  }

  /** Starts the server and the bots, and ends them whatever happens. */
  int hold(ContestOptions options, @Nullable Path data, Proceedings proceedings)
      throws InterruptedException {
    try (Interruption interruption = new Interruption()) {
      try (Contest contest = new Contest(options, wishes(data), interruption::hasHappened)) {
        if (!contest.prepare(err()::println)) {
          return 2;
        }
        err().println("Watch at " + contest.url());
        return proceedings.of(contest);
      } catch (ContestFailure | StartFailure | Refusal failure) {
        err().println(spec.qualifiedName() + ": " + failure.getMessage());
        return ERROR;
      }
    }
  }

  private ContestServer.Wishes wishes(@Nullable Path data) {
    if (data != null && new StoreUrlFile(data).exists()) {
      throw new StartFailure(
          new StoreUrlFile(data).whereabouts()
              + ", but a "
              + spec.name()
              + " plays only on SQLite. Take a backup, and pass that with --data.");
    }
    return new ContestServer.Wishes(spec.name(), settings, configFile, data);
  }

  /** With a progress bar, beside which stands what {@code brief} says. */
  void play(Contest contest, Supplier<String> brief) throws InterruptedException {
    try (ProgressBar bar =
        Bars.on(err()).hideEta().setInitialMax(contest.expectedGames()).build()) {
      contest.play(
          () ->
              bar.maxHint(contest.expectedGames())
                  .stepTo(contest.games())
                  .setExtraMessage(brief.get()),
          err()::println);
    }
  }

  static final class Bounds implements ITypeConverter<Sprt> {
    @Override
    public Sprt convert(String text) {
      try {
        return Sprt.parse(text);
      } catch (IllegalArgumentException wrong) {
        throw new TypeConversionException(
            "give two Elo differences within "
                + Sprt.MAX_ELO
                + " of zero, the lower first, such as 0,50");
      }
    }
  }

  static final class Span implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String text) {
      try {
        return Config.span(text.strip());
      } catch (IllegalArgumentException wrong) {
        throw new TypeConversionException("give a time with its unit, such as 500ms or 10s");
      }
    }
  }
}
