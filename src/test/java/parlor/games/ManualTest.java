package parlor.games;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Viewer;
import parlor.games.catalog.Games;
import parlor.testing.Needs;

/** Runs the examples of docs/games.md and docs/writing-a-game.md. */
class ManualTest {
  private static final Pattern SENDS = Pattern.compile("seat (\\d) sends (.*)");
  private static final Pattern SEES = Pattern.compile("seat (\\d) sees (\\w+) (.*)");
  private static final Path EXAMPLE = Path.of("docs/examples/last_straw.py");

  /** The lines of the block with this label, where an indented line continues the one before. */
  private static List<String> block(String page, String label) throws IOException {
    Matcher block =
        Pattern.compile("```text " + label + "\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("docs", page)));
    assertThat(block.find()).as("an example for %s", label).isTrue();
    return block.group(1).replaceAll("\n +", " ").lines().filter(line -> !line.isEmpty()).toList();
  }

  @ParameterizedTest
  @MethodSource("parlor.games.catalog.Games#builtInIds")
  void eachGamePlaysAsItsExampleShows(String id) throws IOException {
    Game<?> game = Games.builtIn(id).orElseThrow();
    Playing match = new Playing(game, game.info().minSeats(), 1);
    Deque<String> lines = new ArrayDeque<>(block("games.md", id));
    List<Event> latest = List.of();
    while (!lines.isEmpty()) {
      String line = lines.remove();
      Matcher sends = SENDS.matcher(line);
      Matcher sees = SEES.matcher(line);
      if (sees.matches()) {
        Viewer viewer = Viewer.at(Integer.parseInt(sees.group(1)));
        assertThat(latest.get(0).kind()).isEqualTo(sees.group(2));
        assertThat(latest.get(0).fieldsFor(viewer)).isEqualTo(Json.object(sees.group(3)));
      } else if (!sends.matches()) {
        assertThat(line).isEqualTo("the dice roll");
        latest = match.play(new Input.Draw());
      } else if (lines.element().startsWith("refused ")) {
        assertThat("refused " + match.refusal(Integer.parseInt(sends.group(1)), sends.group(2)))
            .isEqualTo(lines.remove());
      } else {
        latest = match.act(Integer.parseInt(sends.group(1)), sends.group(2));
      }
    }
  }

  @Test
  void theExampleProgramAnswersAsTheExchangeShows() throws Exception {
    List<String> exchange = block("writing-a-game.md", "exchange");
    Process program =
        new ProcessBuilder(Needs.program("python3").toString(), EXAMPLE.toString()).start();
    try (PrintStream requests = new PrintStream(program.getOutputStream(), true, UTF_8)) {
      marked(exchange, "> ").forEach(requests::println);
    }
    assertThat(program.inputReader(UTF_8).lines().map(Json::object).toList())
        .isEqualTo(marked(exchange, "< ").map(Json::object).toList())
        .hasSize(3);
    assertThat(program.waitFor()).isZero();
    assertThat(Files.readAllLines(EXAMPLE)).hasSizeLessThan(80);
  }

  private static Stream<String> marked(List<String> lines, String mark) {
    return lines.stream().filter(line -> line.startsWith(mark)).map(line -> line.substring(2));
  }
}
