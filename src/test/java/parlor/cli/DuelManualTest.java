package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.app.config.Config;
import parlor.testing.Needs;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Runs the examples of docs/duels.md. */
class DuelManualTest {
  private static final Pattern EXAMPLE =
      Pattern.compile(
          "```console\n\\$ java -jar target/parlor.jar duel (.*?)\n(.*?)```", Pattern.DOTALL);

  private static String page() throws IOException {
    return Files.readString(Path.of("docs", "duels.md"));
  }

  static Stream<Arguments> examples() throws IOException {
    return EXAMPLE.matcher(page()).results().map(it -> Arguments.of(it.group(1), it.group(2)));
  }

  /** Its lines, with no times, which differ from run to run. */
  private static List<String> timeless(String output) {
    return output.replaceAll(" +[\\d.]+ ms|(?<=_ms\" : )[\\d.]+", "").lines().toList();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void printsWhatTheManualShows(String command, String shown) {
    if (command.contains("python3")) {
      Needs.program("python3");
    }
    List<String> words = Config.words(command);
    ContestRun run = ContestRun.duel(words.get(0), words.stream().skip(1).toArray());
    if (shown.startsWith("parlor duel:")) {
      assertThat(run.error().lines())
          .containsSubsequence(shown.lines().filter(line -> !line.endsWith("...")).toList());
    } else if (shown.isEmpty()) {
      assertThat(run.expect(0).out()).contains("Score");
    } else {
      assertThat(timeless(run.expect(0).out())).isEqualTo(timeless(shown));
    }
  }

  @Test
  void namesEveryFlag() throws IOException {
    assertThat(page())
        .contains(
            new CommandLine(new DuelCommand())
                .getCommandSpec().options().stream()
                    .filter(option -> !option.usageHelp() && !option.versionHelp())
                    .map(OptionSpec::longestName)
                    .toList());
  }
}
