package parlor.door.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;

/** Standings as a file that a spreadsheet opens right. */
final class StandingsCsv {
  private static final List<String> COLUMNS =
      List.of("rank", "player", "points", "wins", "draws", "losses", "byes", "status");

  /** Without it Excel reads the file in the machine's own code page. */
  private static final String BYTE_ORDER_MARK = "\ufeff";

  private static final String FORMULA = "[-=+@].*";

  /** A whole number that is shown as written is harmless. */
  private static final String NUMBER = "(?![1-9]\\d{0,10}$)\\.?\\d[\\d .e-]*";

  /** Such as "Jan 2", which is what a class calls its second Jan. */
  private static final String DATE =
      "(?=.*\\d)[\\d .-]*(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
          + "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)[\\d .-]*";

  private static final String TIME = "\\d{1,2} [ap]m?";

  private static final Pattern MISREAD =
      Pattern.compile(
          String.join("|", FORMULA, NUMBER, DATE, TIME, "true", "false"), Pattern.CASE_INSENSITIVE);

  private StandingsCsv() {}

  static byte[] of(ArrayNode standings) {
    StringBuilder csv =
        new StringBuilder(BYTE_ORDER_MARK).append(String.join(",", COLUMNS)).append("\r\n");
    for (JsonNode row : standings) {
      csv.append(
          COLUMNS.stream()
              .map(column -> cell(row.path(column)))
              .collect(Collectors.joining(",", "", "\r\n")));
    }
    return csv.toString().getBytes(UTF_8);
  }

  private static String cell(JsonNode value) {
    String text = value.asText();
    return StringEscapeUtils.escapeCsv(
        value.isTextual() && MISREAD.matcher(text).matches() ? "'" + text : text);
  }
}
