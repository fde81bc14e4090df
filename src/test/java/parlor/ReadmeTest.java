package parlor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.LineClient;
import parlor.testing.StarterBot;
import parlor.testing.TestServer;
import parlor.testing.Typist;

/** Follows the README as a newcomer would. */
class ReadmeTest {
  @TempDir Path folder;

  private static List<String> block(String label) throws IOException {
    Matcher block =
        Pattern.compile("```" + label + "\n(.*?)```", Pattern.DOTALL)
            .matcher(Files.readString(Path.of("README.md")));
    assertThat(block.find()).as(label).isTrue();
    return block.group(1).lines().toList();
  }

  @Test
  void theFirstGameIsFinishedByTypingWhatTheScreenShows() throws IOException {
    try (TestServer server = new TestServer(folder);
        LineClient telnet = LineClient.telnet(server.telnetPort())) {
      Typist ada = new Typist(telnet).type(block("text telnet").toArray(String[]::new));
      ada.until("Ada puts X on cell 4.");
      for (String line = ada.line(); !line.contains("rematch"); line = ada.line()) {
        if (line.startsWith("Type the number")) {
          ada.type(line.substring(line.lastIndexOf(' ')));
        }
      }
      assertThat(telnet.transcript()).containsAnyOf("You win.", "You lose.", "It is a draw.");
    }
  }

  @Test
  void aCopyOfTheStarterBotPlays() throws IOException {
    List<String[]> commands = block("sh bot").stream().map(line -> line.split(" ", 3)).toList();
    Files.copy(Path.of(commands.get(0)[1]), folder.resolve(commands.get(0)[2]));
    Path script = folder.resolve(commands.get(1)[1]);
    try (TestServer server = new TestServer(folder.resolve("data"));
        StarterBot bot = new StarterBot(script, folder, server.url(), null, commands.get(1)[2])) {
      assertThat(bot.awaitOutput("m\\d+: (won|lost|drawn)")).startsWith("m");
    }
  }
}
