package parlor.account.roster;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parlor.account.Membership;
import parlor.base.Code;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;

/** Which cell of a roster's row holds what, as its header says. */
final class RosterColumns {
  private static final Pattern NO_PART = Pattern.compile("[\\s\\h_'()*-]");
  private static final Pattern LAST_FIRST = Pattern.compile("([^,]+),\\s*([^,]+)");
  private static final Pattern SUFFIX = Pattern.compile("[JS]r\\.?|I{2,3}|IV");

  /** Each with the headers that spreadsheets and course systems give it, the surest first. */
  private enum Column {
    NAME("name", "fullname", "studentname", "displayname", "student", "pupil"),
    FIRST_NAME("firstname", "givenname", "forename", "first"),
    LAST_NAME("lastname", "surname", "familyname", "last"),
    EMAIL("email", "emailaddress", "studentemail", "mail"),
    GROUP("group", "groups", "groupname", "class", "section"),
    ROLE("role", "roles");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> headers;

    Column(String... headers) {
      this.headers = List.of(headers);
    }
  }

  private final List<String> headers;
  private final Map<Column, Integer> places = new EnumMap<>(Column.class);

  RosterColumns(List<String> cells) {
    headers = plain(cells);
    for (Column column : Column.values()) {
      column.headers.stream()
          .filter(headers::contains)
          .findFirst()
          .ifPresent(header -> places.put(column, headers.indexOf(header)));
    }
  }

  private static List<String> plain(List<String> cells) {
    return cells.stream().map(cell -> NO_PART.matcher(Names.fold(cell)).replaceAll("")).toList();
  }

  /** How many columns it knows, or none if no name is among them. */
  int known() {
    return has(Column.NAME) || (has(Column.FIRST_NAME) && has(Column.LAST_NAME))
        ? places.size()
        : 0;
  }

  private boolean has(Column column) {
    return places.containsKey(column);
  }

  void requireNoneTwice() {
    for (int place : places.values()) {
      if (headers.lastIndexOf(headers.get(place)) != place) {
        throw new Refusal(
            Code.BAD_REQUEST,
            "Two columns are headed " + Spelling.quote(headers.get(place)) + ". Keep one.");
      }
    }
  }

  /** Two lists that were pasted together have it twice, and Canvas has a second row to it. */
  boolean isHeader(List<String> cells) {
    List<String> plain = plain(cells);
    return headers.equals(plain) || plain.contains("pointspossible");
  }

  Roster.Line entry(int row, List<String> cells) {
    if (cells.stream().skip(headers.size()).anyMatch(cell -> !cell.isEmpty())) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "It has more cells than the header. Put a name or a group with a comma in quotes.");
    }
    return new Roster.Line(
        row,
        Names.clean(name(cells)),
        Membership.of(
            cell(cells, Column.ROLE), cell(cells, Column.GROUP), cell(cells, Column.EMAIL)));
  }

  private String name(List<String> cells) {
    String whole = inSpokenOrder(cell(cells, Column.NAME));
    String first = cell(cells, Column.FIRST_NAME);
    String last = cell(cells, Column.LAST_NAME);
    // Beside one half of a name, "name" is the other half, unless it has both.
    if (has(Column.FIRST_NAME) != has(Column.LAST_NAME)
        && !(" " + whole + " ").contains(" " + first + last + " ")) {
      return (first + " " + whole + " " + last).strip();
    }
    return whole.isEmpty() ? (first + " " + last).strip() : whole;
  }

  /** Registers write "Lovelace, Ada". */
  private static String inSpokenOrder(String name) {
    Matcher parts = LAST_FIRST.matcher(name);
    return parts.matches()
        ? parts
            .replaceFirst(SUFFIX.matcher(parts.group(2)).matches() ? "$1 $2" : "$2 $1")
            .replace("  ", " ")
        : name;
  }

  private String cell(List<String> cells, Column column) {
    int place = places.getOrDefault(column, cells.size());
    String cell = place < cells.size() ? cells.get(place) : "";
    if (cell.contains("\ufffd")) {
      throw new Refusal(
          Code.BAD_REQUEST, Spelling.quote(cell) + " is not UTF-8. " + Roster.SAVE_AS);
    }
    return cell;
  }
}
