package parlor.door.line.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * Any line is split, its data is read or refused, and its answer is one line that is safe to show.
 */
public final class RequestLineFuzz {
  private RequestLineFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    RequestLine line = RequestLine.parse(input);
    assertThat(line.id()).isNotEmpty().doesNotContain(" ");
    byte[] answer;
    try {
      answer = LineEncoder.ok(line.id(), line.fields().json());
    } catch (Refusal refusal) {
      answer = LineEncoder.error(line.id(), LineError.of(refusal, Examples.HELLO));
    }
    String text = new String(answer, UTF_8);
    assertThat(text).endsWith("\r\n");
    assertThat(text.substring(0, text.length() - 2).codePoints().allMatch(Spelling::isPrintable))
        .as(text)
        .isTrue();
  }
}
