package parlor.door.stream.frame;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

/** A header is either no id, or one that the stream could have written. */
public final class LastEventIdFuzz {
  private LastEventIdFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String header = new String(input, ISO_8859_1);
    LastEventId.parse(header)
        .ifPresent(
            id -> {
              assertThat(id.frame()).isNotNegative();
              assertThat(header.strip()).startsWith(id.session() + ":").endsWith("" + id.frame());
              assertThat(LastEventId.parse(id.session() + ":" + id.frame())).contains(id);
            });
  }
}
