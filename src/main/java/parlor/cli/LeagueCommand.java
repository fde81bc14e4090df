package parlor.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import parlor.cli.terminal.Release;
import parlor.contest.Contest;
import parlor.contest.report.LeagueReport;
import parlor.contest.server.ContestFailure;
import parlor.contest.side.Side;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Ranks many bots, for a teacher or a bot's author. */
@Command(
    name = Contest.LEAGUE,
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    exitCodeOnInvalidInput = ContestFlags.ERROR,
    exitCodeOnExecutionException = ContestFlags.ERROR,
    description = {
      "Play every bot against every other, and rank them.",
      "Exits with 0 once all games are played, 2 if some were aborted, and 3 for an error."
    },
    footer = {"", "  parlor league --game connect4 --csv sheet.csv handins/* house/greedy"})
public final class LeagueCommand implements Callable<Integer> {
  private static final int MAX_BOTS = 1_000;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "BOT",
      description =
          "A handed-in file, folder or zip; a house bot such as house/greedy; pipe:COMMAND for a filter"
              + " of your own; uci:COMMAND for a chess engine; or api:COMMAND for one that plays over the bot API.")
  private List<String> bots;

  @Mixin private ContestFlags flags = new ContestFlags();

  @Option(
      names = "--seats",
      paramLabel = "N",
      description = "How many bots play each game (the least that the game allows).")
  private @Nullable Integer seats;

  @Option(names = "--gauntlet", description = "Play only the first bot against each of the others.")
  private boolean gauntlet;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keep the matches there, and go on from those that it has.")
  private @Nullable Path data;

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      description = "Write the standings for a spreadsheet.")
  private @Nullable Path csv;

  @Override
  public Integer call() throws InterruptedException {
    if (bots.size() < 2 || bots.size() > MAX_BOTS) {
      throw new ParameterException(
          spec.commandLine(),
          "A league has 2 to "
              + MAX_BOTS
              + " bots, not "
              + bots.size()
              + ". For all in a folder, write handins/*");
    }
    // A night's games must not be lost to a mistyped folder.
    if (csv != null
        && (Files.isDirectory(csv)
            || !Files.isWritable(
                Files.exists(csv) ? csv : csv.toAbsolutePath().resolveSibling("")))) {
      throw new ParameterException(spec.commandLine(), "--csv cannot be written: " + csv);
    }
    List<Side> sides = bots.stream().map(bot -> Side.parse(bot, Side.Kind.FILE)).toList();
    return flags.hold(
        flags.options(sides, gauntlet, seats, null, Runtime.getRuntime().availableProcessors()),
        data,
        this::play);
  }

  private int play(Contest league) throws InterruptedException {
    for (Contest.Unbuilt bot : league.unbuilt()) {
      flags
          .err()
          .println(
              flags.json()
                  ? LeagueReport.unbuilt(bot)
                  : bot.name() + " does not play. The report says why.");
    }
    flags.play(league, () -> "");
    LeagueReport report = new LeagueReport(league);
    spec.commandLine()
        .getOut()
        .println(flags.json() ? report.json().toPrettyString() : report.text());
    if (!league.isComplete() && data != null) {
      flags.err().println("The same command goes on from here.");
    }
    try {
      if (csv != null) {
        Files.write(csv, report.csv());
      }
    } catch (IOException e) {
      throw new ContestFailure("--csv cannot be written: " + e, e);
    }
    return league.isComplete() && league.aborted() == 0 ? 0 : 2;
  }
}
