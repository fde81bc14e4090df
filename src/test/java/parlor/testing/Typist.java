package parlor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;

/** A person who types plain words. No line that they read may be a program's, or too wide. */
public final class Typist {
  private final LineClient client;
  private String returnLine;

  public Typist(LineClient client) {
    this.client = client;
  }

  public LineClient client() {
    return client;
  }

  /** What they were last told to type after a drop. */
  public String returnLine() {
    return returnLine;
  }

  /** The lines go in one packet. */
  public Typist type(String... lines) {
    client.send(lines);
    return this;
  }

  public Typist named(String name) {
    type("name " + name).until("To play, type");
    return this;
  }

  /** The next line, or null once the server has closed. */
  public String line() {
    String line = client.line();
    if (line != null) {
      assertThat(line)
          .hasSizeLessThan(80)
          .doesNotContainPattern(
              "[{}]|\\b(REQ|RES|EVT|OK|ERR)\\b|^#|\\b(session|lobby|game|tournament)\\.[a-z]");
      returnLine = line.startsWith("  back ") && line.contains("-") ? line.strip() : returnLine;
    }
    return line;
  }

  /** Reads up to the line that completes this text, and gives what was read, joined by spaces. */
  public String until(String text) {
    List<String> read = new ArrayList<>();
    while (!String.join(" ", read).contains(text)) {
      String line;
      try {
        line = line();
      } catch (RuntimeException silence) {
        throw new AssertionError("No \"" + text + "\" in " + read, silence);
      }
      assertThat(line).as("Closed before \"%s\", after %s", text, read).isNotNull();
      read.add(line);
    }
    return String.join(" ", read);
  }

  public String says(String line, String answer) {
    return type(line).until(answer);
  }

  /** Reads until the server closes. */
  public String rest() {
    List<String> read = new ArrayList<>();
    for (String line = line(); line != null; line = line()) {
      read.add(line);
    }
    return String.join(" ", read);
  }

  /** Closes cleanly, and returns once the server has closed too. */
  public void hangUp() {
    type("\004").rest();
  }
}
