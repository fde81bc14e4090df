package parlor.net.websocket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Any bytes mean the same however they are split, and nothing follows the end. */
public final class WebSocketFramesFuzz implements WebSocketFrames.Listener {
  private final StringBuilder data = new StringBuilder();
  private final List<String> signals = new ArrayList<>();
  private boolean ended;

  private WebSocketFramesFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    WebSocketFramesFuzz whole = decode(input, input.length);
    WebSocketFramesFuzz dripped = decode(input, 1);
    if (input.length <= WebSocketFrames.MAX_MESSAGE_BYTES) {
      assertThat(dripped.signals).isEqualTo(whole.signals);
    }
    // A fault takes with it the good bytes that came in the same read.
    if (whole.signals.stream().noneMatch(List.of("failed 1007", "too long")::contains)) {
      assertThat(dripped.data.toString()).isEqualTo(whole.data.toString());
    }
  }

  private static WebSocketFramesFuzz decode(byte[] input, int packet) {
    WebSocketFramesFuzz listener = new WebSocketFramesFuzz();
    WebSocketFrames frames = new WebSocketFrames(listener);
    for (int at = 0; at < input.length; at += packet) {
      frames.feed(ByteBuffer.wrap(input, at, packet));
    }
    return listener;
  }

  private void hear(String signal, boolean last) {
    assertThat(ended).isFalse();
    signals.add(signal);
    ended = last;
  }

  @Override
  public void data(ByteBuffer bytes) {
    assertThat(ended).isFalse();
    data.append(ISO_8859_1.decode(bytes));
  }

  @Override
  public void pinged(byte[] payload) {
    assertThat(payload).hasSizeLessThanOrEqualTo(125);
    hear("ping " + HexFormat.of().formatHex(payload), false);
  }

  @Override
  public void tooLong() {
    hear("too long", false);
  }

  @Override
  public void closing(int code) {
    hear("closing " + code, true);
  }

  @Override
  public void failed(int code) {
    hear("failed " + code, true);
  }
}
