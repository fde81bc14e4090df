package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.games.program.Countdown;
import parlor.testing.Needs;
import picocli.CommandLine;

class CheckGameTest {
  private final StringWriter printed = new StringWriter();

  @TempDir Path folder;

  private int check(List<String> arguments) {
    PrintWriter out = new PrintWriter(printed, true);
    return new CommandLine(new CheckGame())
        .setOut(out)
        .setErr(out)
        .execute(arguments.toArray(String[]::new));
  }

  private int checkCountdown(String fault) {
    List<String> arguments = new ArrayList<>(List.of("--max-steps=50", "--matches=20", "--"));
    arguments.addAll(new Countdown(folder).command(fault));
    return check(arguments);
  }

  /** The faults that wait for a pile of 6 or less take at least two moves to reach. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "refuses-option | 4 | A listed option is refused: Take 1 or 2, not 2.",
        "refusal-returns-state | 2 | A refusal changes the state: the refusal has a \"state\"",
        "refusal-counts | 2 | A refusal changes the state: the answer to",
        "differs | 2 | The same request gets different answers: at /events/0/memo/state/drift",
        "endless | 10 | A match does not end: it still goes on after 50 inputs",
        "malformed | 3 | The output is malformed: \"events[0].seat\" must be a whole number",
        "trusts-input | 2 | The game fails: it exited with code 1 after: "
      })
  void catchesAPlantedFaultByTheShortestWay(String fault, int inputs, String report) {
    assertThat(checkCountdown(fault)).isEqualTo(1);
    assertThat(printed.toString())
        .startsWith(report)
        .contains("The state before the last of them: {\"pile\":");
    assertThat(printed.toString().lines().filter(line -> line.matches(" +\\d+\\. .*")))
        .hasSize(inputs);
  }

  @Test
  void warnsOfScoresThatDoNotCount() {
    assertThat(checkCountdown("contradicts")).as(printed::toString).isZero();
    assertThat(printed.toString()).contains("Warning: \"scores\" are ignored: they are not a list");
  }

  @Test
  void passesTheSameGameWithoutAFault() {
    assertThat(checkCountdown("none")).as(printed::toString).isZero();
    assertThat(printed.toString())
        .startsWith("Countdown: no fault in 20 matches")
        .contains("house/strong is offered.");
  }

  @ParameterizedTest
  @CsvSource({"python3, othello.py, 2", "node, hex.mjs, 3", "python3, trumps.py, 15"})
  void passesTheExamplesWithBoards(String interpreter, String file, String matches)
      throws IOException {
    Path example = Path.of("docs/examples", file);
    List<String> words =
        List.of("--matches", matches, Needs.program(interpreter).toString(), example.toString());
    assertThat(check(words)).as(printed::toString).isZero();
    assertThat(Files.readAllLines(example)).hasSizeLessThan(100);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"cards\": hands[seat] | \"cards\": state[\"hands\"][seat] | Equal views get different boards: in the view \"public\", \"board_data\" at /0/cards/0 was",
        "\"label\": \"Trumps\" | \"lable\": \"Trumps\" | has the unknown field \"lable\"",
        "\"card\": card} | \"card\": card.lower()} | options[0].card\" must be the name of a card on the board of seat"
      })
  void catchesAFaultInTheBoard(String right, String wrong, String report) throws IOException {
    String source = Files.readString(Path.of("docs/examples/trumps.py"));
    Path faulty = Files.writeString(folder.resolve("faulty.py"), source.replace(right, wrong));
    assertThat(check(List.of(Needs.program("python3").toString(), faulty.toString()))).isEqualTo(1);
    assertThat(printed.toString()).contains(report);
  }

  @Test
  void passesTheManualsGameGivenAsOneQuotedCommand() {
    String command = "'" + Needs.program("python3") + "' -u docs/examples/last_straw.py";
    assertThat(check(List.of(command, "--matches", "30"))).as(printed::toString).isZero();
    assertThat(printed.toString()).contains("house/strong is not offered: it has \"seats\" views.");
  }

  @Test
  void takesABuiltInGameByItsIdAndNamesTheNearestToAMisspeltOne() {
    assertThat(check(List.of("connect4", "--matches", "2"))).isZero();
    assertThat(check(List.of("conect4"))).isEqualTo(2);
    assertThat(printed.toString()).contains("Connect-4: no fault", "Did you mean \"connect4\"?");
  }
}
