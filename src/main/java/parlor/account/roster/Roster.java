package parlor.account.roster;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.StringUtils;
import parlor.account.Membership;
import parlor.base.Code;
import parlor.base.Refusal;

/** A list of people, read from CSV as spreadsheets and course systems save it. */
public record Roster(List<Line> entries, RowFaults faults) {
  public static final int MAX_PEOPLE = 5_000;
  public static final int MAX_BYTES = 2 << 20;
  static final String SAVE_AS = "Save the file as \"CSV UTF-8\".";

  /** The header is among so many rows at the top, under any title. */
  private static final int HEADER_ROWS = 50;

  /** A row with none, such as a rule of dashes, counts as empty. */
  private static final Pattern WRITING = Pattern.compile("[\\p{L}\\p{N}\ufffd]");

  private static final Pattern SPACES = Pattern.compile("[\\s\\h]+");

  /** One person. Rows count from 1, as a spreadsheet shows them. */
  public record Line(int row, String name, Membership member) {}

  private record Layout(CSVFormat format, int headerRow, RosterColumns columns) {}

  /** Refuses a file that is no roster. What is wrong with single rows is in {@link #faults}. */
  public static Roster read(String file) {
    String text = StringUtils.stripStart(file, "\ufeff");
    Layout layout = layout(text);
    Roster roster = new Roster(new ArrayList<>(), new RowFaults());
    roster.faults.at(layout.headerRow(), layout.columns()::requireNoneTwice);
    forEachRow(
        text,
        layout.format(),
        Integer.MAX_VALUE,
        roster.faults,
        (row, cells) -> {
          if (row > layout.headerRow()
              && cells.stream().anyMatch(WRITING.asPredicate())
              && !layout.columns().isHeader(cells)) {
            roster.faults.at(row, () -> roster.entries.add(layout.columns().entry(row, cells)));
          }
          if (roster.entries.size() + roster.faults.count() > MAX_PEOPLE) {
            throw new Refusal(
                Code.BAD_REQUEST,
                "A roster may have " + MAX_PEOPLE + " people. Split it, and import each part.");
          }
        });
    if (roster.entries.isEmpty() && roster.faults.count() == 0) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "The roster has a header in row " + layout.headerRow() + ", and nobody below it.");
    }
    return roster;
  }

  /** The row and the delimiter that give the most known columns; among equals, the first. */
  private static Layout layout(String text) {
    List<Layout> found = new ArrayList<>();
    for (String delimiter : List.of(",", ";", "\t")) {
      CSVFormat format =
          CSVFormat.EXCEL
              .builder()
              .setDelimiter(delimiter)
              .setIgnoreSurroundingSpaces(true)
              .setLenientEof(false)
              .get();
      forEachRow(
          text,
          format,
          HEADER_ROWS,
          new RowFaults(),
          (row, cells) -> found.add(new Layout(format, row, new RosterColumns(cells))));
    }
    return found.stream()
        .filter(layout -> layout.columns().known() > 0)
        .max(
            Comparator.comparingInt((Layout layout) -> layout.columns().known())
                .thenComparingInt(layout -> -layout.headerRow()))
        .orElseThrow(
            () ->
                new Refusal(
                    Code.BAD_REQUEST,
                    text.contains("\0")
                        ? "The file is not UTF-8 text, so its header in row 1 or below cannot be read. "
                            + SAVE_AS
                        : "No row is a header with a column \"name\", or with both \"first name\" and \"last name\". Put one in row 1."));
  }

  private static void forEachRow(
      String text,
      CSVFormat format,
      int most,
      RowFaults faults,
      BiConsumer<Integer, List<String>> each) {
    int row = 1;
    try (CSVParser parser = CSVParser.parse(text, format)) {
      for (Iterator<CSVRecord> rows = parser.iterator(); row <= most && rows.hasNext(); row++) {
        each.accept(
            row,
            rows.next().stream()
                .map(cell -> SPACES.matcher(cell).replaceAll(" ").strip())
                .toList());
      }
    } catch (IOException | UncheckedIOException unclosed) {
      faults.add(row, "A quote opens here and is never closed.");
    }
  }
}
