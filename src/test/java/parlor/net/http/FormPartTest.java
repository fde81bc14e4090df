package parlor.net.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormPartTest {
  private static final String TYPE = "multipart/form-data; boundary=--edge";
  private static final String END = "----edge--\r\n";

  private static String part(String parameters, String content) {
    return "----edge\r\nContent-Disposition: form-data; "
        + parameters
        + "\r\n\r\n"
        + content
        + "\r\n";
  }

  private static Optional<Map<String, FormPart>> parse(String type, String body) {
    return FormPart.parse(type, body.getBytes(UTF_8));
  }

  private static FormPart file(String parameters, String content) {
    return parse(TYPE, part(parameters, content) + END).orElseThrow().get("file");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        TYPE,
        "multipart/form-data; boundary=\"--edge\"",
        "multipart/form-data;boundary=--edge;charset=UTF-8",
        "Multipart/Form-Data; charset=utf-8; boundary=--edge"
      })
  void aFormHasItsFieldsByName(String type) {
    Map<String, FormPart> form =
        parse(
                type,
                part("name=\"game\"", " connect4\n")
                    + part("name=\"file\"; filename=\"bot.py\"", "pass")
                    + END)
            .orElseThrow();
    assertThat(form).containsOnlyKeys("game", "file");
    assertThat(form.get("game").text()).isEqualTo("connect4");
    assertThat(form.get("game").fileName()).isEmpty();
    assertThat(form.get("file").fileName()).contains("bot.py");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\r",
        "\n",
        "\r\n",
        "a\r\r\n\r\n",
        "a\r\n--",
        "\r\n----edg\r\n----edg",
        "x----edge",
        "\0é"
      })
  void aFileArrivesByteForByte(String content) {
    assertThat(file("name=\"file\"; filename=\"a.zip\"", content).content())
        .isEqualTo(content.getBytes(UTF_8));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name="file"; filename="Jörg (1).py"                    | Jörg (1).py
          name="file"; filename="a; name=b.py"                   | a; name=b.py
          name="file"; filename="C:\\Users\\ann\\bot.py"         | bot.py
          name="file"; filename="../../bot.py"                   | bot.py
          filename="bot.py"; name="file"                         | bot.py
          name=file; filename=bot.py; filename*=utf-8''bot.py    | bot.py
          name=file; filename*=utf-8''J%C3%B6rg.py               | Jörg.py
          """)
  void aFileNameIsReadAsEachClientWritesIt(String parameters, String name) {
    assertThat(file(parameters, "pass").fileName()).contains(name);
  }

  @Test
  void aLongFileArrivesWholeWhereverItsPiecesEnd() {
    String content = "\r\n----edg\r".repeat(10_000) + "\r\n--".repeat(1_000);
    for (int shift = 0; shift < 10; shift++) {
      String shifted = "x".repeat(shift) + content;
      assertThat(new String(file("name=file", shifted).content(), UTF_8)).isEqualTo(shifted);
    }
  }

  @Test
  void whatIsNoWholeFormIsNone() {
    String field = part("name=\"game\"", "connect4");
    assertThat(parse("application/json", field + END)).isEmpty();
    assertThat(parse("multipart/form-data", field + END)).isEmpty();
    assertThat(parse("multipart/form-data; boundary=", field + END)).isEmpty();
    assertThat(parse("multipart/form-data; boundary=other", field + END)).isEmpty();
    assertThat(parse(TYPE, field)).isEmpty();
    assertThat(parse(TYPE, "")).isEmpty();
  }

  @Test
  void aFieldTwiceOrTooManyAreRefused() {
    assertThatThrownBy(() -> parse(TYPE, part("name=\"file\"", "").repeat(2) + END))
        .hasMessageContaining("\"file\" twice");
    String many = IntStream.range(0, 17).mapToObj(at -> part("name=f" + at, "")).collect(joining());
    assertThatThrownBy(() -> parse(TYPE, many + END)).hasMessageContaining("too many fields");
  }

  @Test
  void aFieldWithEndlessHeadersIsNoForm() {
    String headers =
        IntStream.range(0, 10_000).mapToObj(at -> "\r\nh" + at + ": x").collect(joining());
    assertThat(parse(TYPE, part("name=file" + headers, "") + END)).isEmpty();
  }
}
