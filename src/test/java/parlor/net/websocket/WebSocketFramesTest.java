package parlor.net.websocket;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebSocketFramesTest {
  @ParameterizedTest
  @CsvSource({
    "0, 8100",
    "125, 817d",
    "126, 817e007e",
    "65535, 817effff",
    "65536, 817f0000000000010000"
  })
  void aLengthTakesTheFewestBytes(int length, String head) {
    byte[] frame = WebSocketFrames.encode(WebSocketFrames.TEXT, new byte[length + 2], length);
    assertThat(frame).startsWith(HexFormat.of().parseHex(head)).hasSize(head.length() / 2 + length);
  }
}
