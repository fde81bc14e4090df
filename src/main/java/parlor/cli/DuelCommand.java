package parlor.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;
import parlor.app.config.Config;
import parlor.base.Refusal;
import parlor.base.StartFailure;
import parlor.contest.Duel;
import parlor.contest.DuelFailure;
import parlor.contest.DuelOptions;
import parlor.contest.DuelReport;
import parlor.contest.DuelServer;
import parlor.contest.Sprt;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Plays two bots against each other, for a bot's author. */
@Command(
    name = "duel",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Release.class,
    sortOptions = false,
    exitCodeOnInvalidInput = DuelCommand.ERROR,
    exitCodeOnExecutionException = DuelCommand.ERROR,
    description = {
      "Play two bots against each other, and tell whether A is the stronger.",
      "Exits with 0 if it is (or, without --sprt, once the games are played), 1 if it is not, 2 if"
          + " the games ran out first, and 3 for an error."
    },
    footer = {"", "  parlor duel --game connect4 --sprt 0,50 \"python3 bot.py\" house/greedy"})
public final class DuelCommand implements Callable<Integer> {
  static final int ERROR = 3;

  private static final int USUAL_GAMES = 100;
  private static final int USUAL_TEST_GAMES = 20_000;
  private static final int MAX_GAMES = 10_000_000;
  private static final int MAX_OPENING = 100;

  /** Too many for a bot to try, and each is still exact as a number in JSON. */
  private static final long SEEDS = 1L << 53;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "A",
      description = "A house bot such as house/strong, or in quotes a command that starts a bot.")
  private String a;

  @Parameters(index = "1", paramLabel = "B", description = "Its opponent, in the same way.")
  private String b;

  @Option(names = "--game", paramLabel = "ID", required = true, description = "A game for two.")
  private String game;

  @Option(
      names = "--games",
      paramLabel = "N",
      description =
          "How many to play ("
              + USUAL_GAMES
              + "); with --sprt, at most ("
              + USUAL_TEST_GAMES
              + ").")
  private @Nullable Integer games;

  @Option(
      names = "--sprt",
      paramLabel = "ELO0,ELO1",
      converter = Bounds.class,
      description = "Stop as soon as it is clear which of the two is nearer to A's lead.")
  private @Nullable Sprt sprt;

  @Option(names = "--concurrency", paramLabel = "N", description = "Games at once (1).")
  private int concurrency = 1;

  @Option(
      names = "--turn-limit",
      paramLabel = "TIME",
      converter = Span.class,
      description = "A slower move loses its game (10s).")
  private Duration turnLimit = Duration.ofSeconds(10);

  @Option(
      names = "--start-limit",
      paramLabel = "TIME",
      converter = Span.class,
      description = "How long a bot may take to connect (30s).")
  private Duration startLimit = Duration.ofSeconds(30);

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed gives the same dice and openings (a secret, random one).")
  private @Nullable Long seed;

  @Option(
      names = "--opening",
      paramLabel = "N",
      description = "Random actions that open each game without dice (2; 4 in Connect-4).")
  private @Nullable Integer opening;

  @Option(names = "--out", paramLabel = "FILE", description = "Write each game's record as a line.")
  private @Nullable Path recordFile;

  @Option(names = "--json", description = "Print the report as JSON.")
  private boolean json;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "Settings for the duel's server, such as a game of your own.")
  private @Nullable Path configFile;

  @Option(names = "--set", paramLabel = "KEY=VALUE", description = "One such setting.")
  private Map<String, String> settings = new LinkedHashMap<>();

  @Override
  public Integer call() throws InterruptedException {
    DuelOptions options = options();
    Interruption interruption = new Interruption();
    try (DuelServer server = new DuelServer(settings, configFile);
        Duel duel = new Duel(options, server, interruption::hasHappened)) {
      return print(play(duel, server));
    } catch (DuelFailure | StartFailure | Refusal failure) {
      err().println("parlor duel: " + failure.getMessage());
      return ERROR;
    } finally {
      interruption.close();
    }
  }

  private DuelOptions options() {
    int asked = requireNonNullElse(games, sprt == null ? USUAL_GAMES : USUAL_TEST_GAMES);
    requireRange("--games", asked, 1, MAX_GAMES);
    requireRange("--concurrency", concurrency, 1, DuelOptions.MAX_CONCURRENCY);
    requireRange("--opening", requireNonNullElse(opening, 0), 0, MAX_OPENING);
    if (a.isBlank() || b.isBlank()) {
      throw new ParameterException(spec.commandLine(), "A side is a house bot or a command.");
    }
    if (asked % 2 == 1) {
      err().println("Games come in pairs, so --games " + asked + " counts as " + (asked + 1) + ".");
    }
    return new DuelOptions(
        game,
        List.of(a.strip(), b.strip()),
        (asked + 1) / 2,
        sprt,
        concurrency,
        turnLimit,
        startLimit,
        requireNonNullElseGet(seed, () -> new SecureRandom().nextLong(SEEDS)),
        opening,
        recordFile);
  }

  private void requireRange(String flag, int value, int min, int max) {
    if (value < min || value > max) {
      throw new ParameterException(
          spec.commandLine(),
          flag + " must be from " + min + " to " + max + ", not " + value + ".");
    }
  }

  private DuelReport play(Duel duel, DuelServer server) throws InterruptedException {
    DuelOptions options = duel.report().options();
    err().println("Watch at " + server.url());
    duel.startBots();
    try (ProgressBar bar = Bars.on(err()).hideEta().setInitialMax(2L * options.pairs()).build()) {
      duel.play(
          sofar ->
              bar.maxHint(sofar.expectedGames())
                  .stepTo(sofar.games())
                  .setExtraMessage(sofar.brief()));
    } catch (DuelFailure failure) {
      // The seed is told only at the end, since a bot might read where this is logged.
      err().println("To play these games again, pass --seed " + options.seed());
      throw failure;
    }
    return duel.report();
  }

  private int print(DuelReport report) {
    spec.commandLine().getOut().println(json ? report.json().toPrettyString() : report.text());
    return switch (report.verdict()) {
      case PLAYED, PASSED -> 0;
      case FAILED -> 1;
      case UNDECIDED, STOPPED -> 2;
    };
  }

  private PrintWriter err() {
    return spec.commandLine().getErr();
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
