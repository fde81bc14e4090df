package parlor.net.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import parlor.base.Refusal;

/** Any form is read or refused. An input is its Content-Type on one line, and then its body. */
public final class FormPartFuzz {
  private FormPartFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String[] halves = new String(input, ISO_8859_1).split("\n", 2);
    byte[] body = halves[halves.length - 1].getBytes(ISO_8859_1);
    try {
      for (FormPart part : FormPart.parse(halves[0], body).orElse(Map.of()).values()) {
        assertThat(part.fileName().orElse("")).doesNotContain("/", "\\");
        assertThat(part.content().length).isLessThan(body.length);
      }
    } catch (Refusal refusal) {
      assertThat(refusal.getMessage()).doesNotContain("\n");
    }
  }
}
