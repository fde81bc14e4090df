package parlor.door.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import parlor.net.http.Reply;

/** Rows as a file that a spreadsheet opens right. */
public final class Csv {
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

  private Csv() {}

  /** A download, with the fields of each row that the columns name. */
  public static Reply.Whole download(
      String fileName, List<String> columns, Stream<? extends JsonNode> rows) {
    return Reply.of(200, "text/csv; charset=utf-8", file(columns, rows))
        .with("Content-Disposition", "attachment; filename=\"" + fileName + "\"");
  }

  public static byte[] file(List<String> columns, Stream<? extends JsonNode> rows) {
    return (BYTE_ORDER_MARK + text(columns, rows)).getBytes(UTF_8);
  }

  public static String text(List<String> columns, Stream<? extends JsonNode> rows) {
    StringBuilder csv = new StringBuilder(line(columns.stream().map(TextNode::valueOf)));
    rows.forEachOrdered(row -> csv.append(line(columns.stream().map(row::path))));
    return csv.toString();
  }

  private static String line(Stream<JsonNode> values) {
    return values.map(Csv::cell).collect(Collectors.joining(",", "", "\r\n"));
  }

  private static String cell(JsonNode value) {
    String text = value.asText("");
    return StringEscapeUtils.escapeCsv(
        value.isTextual() && MISREAD.matcher(text).matches() ? "'" + text : text);
  }
}
