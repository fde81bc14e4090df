package parlor.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.Optional;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/**
 * Any text is a URL or is refused in one line. As a password it is never shown, and escaped it
 * reaches the driver whole.
 */
public final class PostgresUrlFuzz {
  private static final String MARK = "zqzq";
  private static final int MAX_ESCAPED = 8_000;

  private PostgresUrlFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    String text = new String(input, UTF_8);
    shown(text);
    shown("postgres://" + text);
    if (text.contains(MARK)) {
      return;
    }
    String password = MARK + text + MARK;
    assertThat(shown("postgres://ann:" + password + "@h/d")).doesNotContain(MARK);
    assertThat(shown("postgres://ann:" + text + MARK + "@h/d?ssl=true")).doesNotContain(MARK);
    String escaped = URLEncoder.encode(password, UTF_8).replace("+", "%20");
    if (!text.contains("\0") && !text.contains("\ufffd") && escaped.length() < MAX_ESCAPED) {
      assertThat(parse("postgres://ann:" + escaped + "@h/d").dataSource().getPassword())
          .isEqualTo(password);
    }
    // In the query, an & before a parameter's name does end it.
    if (!text.contains("=")) {
      assertThat(shown("postgres://h:1/d?password=" + password)).doesNotContain(MARK);
    }
  }

  private static PostgresUrl parse(String url) {
    return PostgresUrl.parse(url, Optional.of("ann"), Optional.empty());
  }

  private static String shown(String url) {
    String shown;
    try {
      PostgresUrl parsed = parse(url);
      assertThat(parsed.dataSource().getUrl()).doesNotContain("password=");
      shown = parsed.toString();
    } catch (StartFailure refusal) {
      shown = String.valueOf(refusal.getMessage());
    }
    assertThat(shown.codePoints().allMatch(Spelling::isPrintable)).as(shown).isTrue();
    return shown;
  }
}
