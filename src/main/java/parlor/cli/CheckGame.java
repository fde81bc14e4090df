package parlor.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import parlor.app.config.Config;
import parlor.base.Spelling;
import parlor.base.Time;
import parlor.base.concurrent.SystemTime;
import parlor.cli.terminal.Release;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.LocalReferee;
import parlor.game.Referee;
import parlor.game.check.Checker;
import parlor.game.check.ContractViolation;
import parlor.games.catalog.Games;
import parlor.games.program.HostedGame;
import parlor.games.program.ProgramGame;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Runs the contract checker on a game, for its author. */
@Command(
    name = "check-game",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = {
      "Play random matches of a game, and report any way in which it breaks the contract.",
      "Exits with 0 if it finds no fault, 1 if it does, and 2 if the game cannot be run."
    })
public final class CheckGame implements Callable<Integer> {
  private static final int MAX_INPUTS_OF_ENDLESS_MATCH = 10;

  // A second try would hide a failure.
  private static final Referee.OnFailure NO_RETRY = Referee.OnFailure.RESTART;

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "GAME",
      description = "A built-in game's id, or a command (in quotes if it has options).")
  private List<String> game;

  @Option(
      names = "--matches",
      paramLabel = "N",
      description = "How many to play. Default: ${DEFAULT-VALUE}.")
  private int matches = 100;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "The same seed plays the same matches. Default: ${DEFAULT-VALUE}.")
  private long seed = 1;

  @Option(
      names = "--max-steps",
      paramLabel = "N",
      description = "A match with more inputs does not end. Default: ${DEFAULT-VALUE}.")
  private int maxSteps = 10_000;

  @Override
  public Integer call() {
    List<String> words = words();
    if (words.isEmpty() || matches < 1 || maxSteps < 1) {
      throw new ParameterException(
          spec.commandLine(), "Name a game, and keep --matches and --max-steps above 0.");
    }
    try (SystemTime time = new SystemTime();
        Referee referee = referee(words, time)) {
      Optional<String> knownAtStart = whyNoStrongBot(referee);
      int exit = print(referee.game().info(), Checker.check(referee, seed, matches, maxSteps));
      if (exit == 0 && referee.searcher().isPresent()) {
        spec.commandLine().getOut().println(strongBot(knownAtStart, whyNoStrongBot(referee)));
      }
      return exit;
    } catch (ContractViolation violation) {
      PrintWriter err = spec.commandLine().getErr();
      err.println("The program did not start: " + violation.getMessage());
      if (words.size() == 1 && !Files.exists(Path.of(words.get(0)))) {
        err.println(
            "Nor is it a built-in game. " + Spelling.hint(words.get(0), Games.builtInIds()));
      }
      return violation.kind() == ContractViolation.Kind.MALFORMED ? 1 : 2;
    }
  }

  /** A lone argument is a whole command line, unless it names a file. */
  private List<String> words() {
    return game.size() > 1 || new File(game.get(0)).isFile() ? game : Config.words(game.get(0));
  }

  private static Referee referee(List<String> words, Time time) {
    return Games.builtIn(String.join(" ", words))
        .<Referee>map(builtIn -> new LocalReferee(builtIn, NO_RETRY))
        .orElseGet(() -> program(words, time));
  }

  private static Referee program(List<String> words, Time time) {
    HostedGame game =
        new HostedGame("your-game", new HostedGame.Settings(words, NO_RETRY, true, false), time);
    game.awaitProbe();
    return game;
  }

  private static Optional<String> whyNoStrongBot(Referee referee) {
    return referee.searcher().flatMap(Referee.Searcher::whyNotOffered);
  }

  private static String strongBot(Optional<String> atStart, Optional<String> afterMatches) {
    return atStart
        .map(why -> "house/strong is not offered: " + why + ".")
        .or(
            () ->
                afterMatches.map(
                    why -> "house/strong is not offered once a match shows that " + why + "."))
        .orElse("house/strong is offered.");
  }

  private int print(GameInfo info, Checker.Report report) {
    PrintWriter out = spec.commandLine().getOut();
    if (report.fault().isEmpty()) {
      out.printf(
          "%s: no fault in %s matches (%s inputs, seed %s).%n",
          info.title(), report.matches(), report.steps(), seed);
      report.warning().ifPresent(warning -> out.println("Warning: " + warning + "."));
      return 0;
    }
    Checker.Finding fault = report.fault().get();
    ContractViolation violation = fault.violation();
    List<Input> inputs = fault.inputs();
    out.println(violation.kind().headline() + ": " + violation.getMessage());
    String absent = fault.absent().isEmpty() ? "" : ", of which " + fault.absent() + " had left";
    out.printf("The shortest way found (seed %s), with %s seats%s:%n", seed, fault.seats(), absent);
    int shown =
        violation.kind() == ContractViolation.Kind.ENDLESS
            ? Math.min(inputs.size(), MAX_INPUTS_OF_ENDLESS_MATCH)
            : inputs.size();
    for (int n = 0; n < shown; n++) {
      out.printf("%4s. %s%n", n + 1, describe(inputs.get(n)));
    }
    if (shown < inputs.size()) {
      out.printf("      and %s more%n", inputs.size() - shown);
    }
    JsonNode state = ProgramGame.ownPart(fault.state());
    if (!state.isMissingNode()) {
      out.println("The state before the last of them: " + state);
    }
    return 1;
  }

  private static String describe(Input input) {
    if (input instanceof Input.Act act) {
      return "seat " + act.seat() + " sends " + act.action();
    }
    if (input instanceof Input.Left left) {
      return "seats " + left.seats() + " leave by " + left.reason().word();
    }
    return "chance is drawn";
  }
}
