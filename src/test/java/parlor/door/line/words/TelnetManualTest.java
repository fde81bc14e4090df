package parlor.door.line.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import parlor.door.line.OwnServerRig;
import parlor.testing.Manual;
import parlor.testing.Transport;
import parlor.testing.Typist;

/** Types the examples of docs/telnet.md. */
class TelnetManualTest extends OwnServerRig {
  private static final Pattern EXAMPLE = Pattern.compile("`([^`]+)`");

  TelnetManualTest() {
    super(Transport.TELNET);
  }

  @Test
  void theFirstGameIsWhatTheServerSays() throws IOException {
    serve();
    Typist ada = typist();
    for (String line :
        new Manual("telnet.md", server()).blocks("text words").get(0).lines().toList()) {
      if (line.startsWith("> ")) {
        ada.type(line.substring(2));
      } else {
        assertThat(ada.line().stripTrailing().replace(server().url(), "http://127.0.0.1:8080"))
            .matches(Pattern.quote(line).replace("…", "\\E.+\\Q"));
      }
    }
  }

  @Test
  void theTableHasEveryWordAndEachOfItsExamplesIsUnderstood() throws IOException {
    serve();
    String page = Files.readString(Path.of("docs", "telnet.md"));
    List<String> examples =
        page.substring(page.indexOf("| Type |"), page.indexOf("## Moves"))
            .lines()
            .filter(row -> row.startsWith("| `"))
            .flatMap(row -> EXAMPLE.matcher(row.split("\\|", -1)[1]).results())
            .map(found -> found.group(1))
            .toList();
    assertThat(page)
        .contains(Arrays.stream(Verb.values()).map(word -> "`" + word.spelling()).toList());
    assertThat(examples).hasSizeGreaterThan(20);
    for (String example : examples) {
      assertThat(typist().type(example, "quit").rest())
          .as(example)
          .doesNotContain("no word", "no game", "failed");
    }
  }
}
