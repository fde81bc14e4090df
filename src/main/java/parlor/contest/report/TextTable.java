package parlor.contest.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Rows as columns for a terminal. */
final class TextTable {
  private TextTable() {}

  /** The second column holds names and is set to the left; all others are set to the right. */
  static List<String> of(List<List<String>> rows) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths, column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElse(0));
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        column ->
                            column == 1
                                ? StringUtils.rightPad(row.get(column), widths[column])
                                : StringUtils.leftPad(row.get(column), widths[column]))
                    .collect(Collectors.joining("  "))
                    .stripTrailing())
        .toList();
  }
}
