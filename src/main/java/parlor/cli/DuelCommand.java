package parlor.cli;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import parlor.cli.terminal.Release;
import parlor.contest.Contest;
import parlor.contest.report.DuelReport;
import parlor.contest.server.ContestFailure;
import parlor.contest.side.Side;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Plays two bots against each other, for a bot's author. */
@Command(
    name = Contest.DUEL,
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    exitCodeOnInvalidInput = ContestFlags.ERROR,
    exitCodeOnExecutionException = ContestFlags.ERROR,
    description = {
      "Play two bots against each other, and tell whether A is the stronger.",
      "Exits with 0 if it is (or, without --sprt, once the games are played), 1 if it is not, 2 if"
          + " the games ran out first, and 3 for an error."
    },
    footer = {"", "  parlor duel --game connect4 --sprt 0,50 file:new.py file:old.py"})
public final class DuelCommand implements Callable<Integer> {
  private static final int USUAL_GAMES = 100;

  @Spec private CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "A",
      description =
          "A house bot such as house/strong, file:PATH for a handed-in bot, pipe:COMMAND for a filter of your own,"
              + " uci:COMMAND for a chess engine, or in quotes a command that plays over the bot API.")
  private String a;

  @Parameters(index = "1", paramLabel = "B", description = "Its opponent, in the same way.")
  private String b;

  @Mixin private ContestFlags flags = new ContestFlags();

  @Override
  public Integer call() throws InterruptedException {
    List<Side> sides = Stream.of(a, b).map(side -> Side.parse(side, Side.Kind.API)).toList();
    return flags.hold(flags.options(sides, false, 2, USUAL_GAMES, 1), null, this::play);
  }

  private int play(Contest duel) throws InterruptedException {
    DuelReport report = new DuelReport(duel);
    try {
      flags.play(duel, report::brief);
    } catch (ContestFailure failure) {
      flags.err().println("To play these games again, pass --seed " + duel.seed());
      throw failure;
    }
    spec.commandLine()
        .getOut()
        .println(flags.json() ? report.json().toPrettyString() : report.text());
    return switch (report.verdict()) {
      case PLAYED, PASSED -> 0;
      case FAILED -> 1;
      case UNDECIDED, STOPPED -> 2;
    };
  }
}
