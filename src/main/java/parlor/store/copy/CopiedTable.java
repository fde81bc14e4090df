package parlor.store.copy;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** A table that both stores have, with its columns in SQLite's order and PostgreSQL's types. */
record CopiedTable(String name, List<String> columns, List<ColumnType> types) {
  /** {@code CopiedTableTest} compares these with both schemas. */
  static final List<String> NAMES =
      List.of(
          "counters",
          "arena",
          "log",
          "documents",
          "uploads",
          "tournaments",
          "involvements",
          "pairings",
          "ratings",
          "rating_history",
          "careers",
          "matches",
          "match_players",
          "player_words",
          "replayed_matches",
          "deleted_matches");

  /** The name index. SQLite keeps its newest rows in a second table. */
  static final String WORDS = "player_words";

  static final String NEWEST_WORDS = "unindexed_words";

  static List<CopiedTable> all(Handle sqlite, Handle postgres) {
    return NAMES.stream().map(name -> describe(name, sqlite, postgres)).toList();
  }

  private static CopiedTable describe(String name, Handle sqlite, Handle postgres) {
    List<String> columns =
        sqlite
            .select(
                "SELECT name FROM pragma_table_info(?) ORDER BY cid",
                name.equals(WORDS) ? NEWEST_WORDS : name)
            .mapTo(String.class)
            .list();
    List<ColumnType> types =
        postgres
            .select("SELECT " + String.join(", ", columns) + " FROM " + name + " WHERE FALSE")
            .scanResultSet(
                (rows, context) -> {
                  try (context) {
                    return typesOf(rows.get().getMetaData());
                  }
                });
    return new CopiedTable(name, columns, types);
  }

  private static List<ColumnType> typesOf(ResultSetMetaData columns) throws SQLException {
    List<ColumnType> types = new ArrayList<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      types.add(ColumnType.of(columns.getColumnType(column), columns.getColumnName(column)));
    }
    return types;
  }

  String columnList() {
    return String.join(", ", columns);
  }

  /** A new store has the one row of each of these already. */
  boolean isSingleRow() {
    return name.equals("counters") || name.equals("arena");
  }
}
