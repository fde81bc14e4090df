package parlor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The examples of a page of the manual, pointed at a test's server. */
public record Manual(String page, int httpPort) {
  public Manual(String page, TestServer server) {
    this(page, server.httpPort());
  }

  /** The code blocks whose opening fence says exactly this, in order. */
  public List<String> blocks(String label) throws IOException {
    String text = Files.readString(Path.of("docs", page));
    List<String> blocks =
        Pattern.compile("(?ms)^```" + label + "\n(.*?)^```$")
            .matcher(text.replace("localhost:8080", "127.0.0.1:" + httpPort))
            .results()
            .map(block -> block.group(1))
            .toList();
    assertThat(blocks).as("blocks of " + label).isNotEmpty();
    return blocks;
  }
}
