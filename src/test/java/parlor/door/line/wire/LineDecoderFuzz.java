package parlor.door.line.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Any bytes decode alike however they are split, into bounded lines with no line end in them. */
public final class LineDecoderFuzz implements LineDecoder.Listener {
  private final List<String> heard = new ArrayList<>();
  private boolean ended;

  private LineDecoderFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    for (boolean telnet : new boolean[] {true, false}) {
      assertThat(decode(input, telnet, 1)).isEqualTo(decode(input, telnet, input.length));
    }
  }

  private static List<String> decode(byte[] input, boolean telnet, int packet) {
    LineDecoderFuzz listener = new LineDecoderFuzz();
    LineDecoder decoder = new LineDecoder(telnet, listener);
    for (int at = 0; at < input.length; at += packet) {
      decoder.feed(ByteBuffer.wrap(input, at, packet));
    }
    decoder.end();
    assertThat(listener.ended).isTrue();
    return listener.heard;
  }

  private void hear(String what) {
    assertThat(ended).isFalse();
    heard.add(what);
  }

  @Override
  public void line(byte[] line) {
    String text = new String(line, ISO_8859_1);
    assertThat(text)
        .hasSizeBetween(1, LineDecoder.MAX_LINE_BYTES)
        .doesNotContain("\r", "\n", "\0", "\033");
    hear(text);
  }

  @Override
  public void negotiate(byte[] refusal) {
    String command = HexFormat.of().formatHex(refusal);
    assertThat(command).as("only WONT and DONT, which call for no answer").matches("ff(fc|fe)..");
    hear(command);
  }

  @Override
  public void areYouThere() {
    hear("are you there");
  }

  @Override
  public void tooLong() {
    hear("too long");
    ended = true;
  }

  @Override
  public void hungUp() {
    hear("hung up");
    ended = true;
  }
}
