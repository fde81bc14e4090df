package parlor.door.line.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import parlor.base.Spelling;

class LineDecoderTest {
  /** All that a decoder says of these bytes, when they come in pieces of these sizes. */
  private static List<String> decode(boolean telnet, byte[] bytes, IntSupplier sizes) {
    List<String> said = new ArrayList<>();
    LineDecoder decoder =
        new LineDecoder(
            telnet,
            new LineDecoder.Listener() {
              @Override
              public void line(byte[] line) {
                said.add("line " + new String(line, ISO_8859_1));
                assertThat(RequestLine.parse(line).id().codePoints())
                    .allMatch(Spelling::isPrintable);
              }

              @Override
              public void negotiate(byte[] refusal) {
                said.add("send " + HexFormat.of().formatHex(refusal));
              }

              @Override
              public void areYouThere() {
                said.add("are you there");
              }

              @Override
              public void tooLong() {
                said.add("too long");
              }

              @Override
              public void hungUp() {
                said.add("end");
              }
            });
    for (int at = 0; at < bytes.length; ) {
      int size = Math.min(sizes.getAsInt(), bytes.length - at);
      decoder.feed(ByteBuffer.wrap(bytes, at, size));
      at += size;
    }
    decoder.end();
    return said;
  }

  /** Any bytes, with those that mean something to the decoder far more often than by chance. */
  @Provide
  Arbitrary<byte[]> input() {
    Arbitrary<String> meaningful =
        Arbitraries.of(
            "\r",
            "\n",
            "\0",
            "\b",
            "\177",
            "\033",
            "\033[",
            "\033O",
            "\027",
            " ",
            "\t",
            "\377",
            "\377\372",
            "\377\360",
            "\377\373",
            "\357\273\277",
            "\303\251",
            "\200",
            "REQ ",
            "m1 ",
            "{",
            "session.ping");
    Arbitrary<String> any = Arbitraries.strings().withCharRange('\0', '\377').ofMaxLength(3);
    Arbitrary<String> run = Arbitraries.just("x".repeat(9_000));
    return Arbitraries.frequencyOf(
            net.jqwik.api.Tuple.of(40, meaningful),
            net.jqwik.api.Tuple.of(10, any),
            net.jqwik.api.Tuple.of(1, run))
        .list()
        .ofMaxSize(60)
        .map(parts -> String.join("", parts).getBytes(ISO_8859_1));
  }

  @Property(seed = "6", tries = 1_000)
  void linesDoNotDependOnHowTheBytesAreSplit(
      @ForAll("input") byte[] bytes, @ForAll boolean telnet, @ForAll long seed) {
    Random random = new Random(seed);
    List<String> whole = decode(telnet, bytes, () -> bytes.length);
    assertThat(decode(telnet, bytes, () -> random.nextInt(5))).isEqualTo(whole);
    assertThat(whole).last().isIn("end", "too long");
    assertThat(whole).noneMatch(said -> said.matches("(?s).*[\\x00-\\x08\\x0a-\\x1f].*"));
  }
}
