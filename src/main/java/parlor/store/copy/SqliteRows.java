package parlor.store.copy;

import java.io.IOException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The rows of a data folder's database. */
record SqliteRows(Handle database) implements TableRows {
  @Override
  public long count(CopiedTable table) {
    return partsOf(table).stream()
        .mapToLong(part -> database.select("SELECT count(*) FROM " + part).mapTo(Long.class).one())
        .sum();
  }

  private static List<String> partsOf(CopiedTable table) {
    return table.name().equals(CopiedTable.WORDS)
        ? List.of(CopiedTable.WORDS, CopiedTable.NEWEST_WORDS)
        : List.of(table.name());
  }

  /** A full-text table has no id but its rowid. */
  private static String columnsOf(CopiedTable table, String part) {
    return part.equals(CopiedTable.WORDS)
        ? table.columnList().replaceFirst("^id,", "rowid,")
        : table.columnList();
  }

  @Override
  public void read(CopiedTable table, RowSink sink) throws SQLException, IOException {
    for (String part : partsOf(table)) {
      try (PreparedStatement select =
              prepare("SELECT " + columnsOf(table, part) + " FROM " + part);
          ResultSet rows = select.executeQuery()) {
        while (rows.next()) {
          @Nullable Object[] row = new Object[table.types().size()];
          for (int column = 0; column < row.length; column++) {
            row[column] = value(rows, column + 1, table.types().get(column));
          }
          sink.accept(row);
        }
      }
    }
  }

  private static @Nullable Object value(ResultSet rows, int column, ColumnType type)
      throws SQLException {
    Object value =
        switch (type) {
          case INTEGER, BIGINT -> rows.getLong(column);
          case BOOLEAN -> rows.getBoolean(column);
          case DOUBLE -> rows.getDouble(column);
          case TEXT -> rows.getString(column);
          case BYTES -> rows.getBytes(column);
        };
    return rows.wasNull() ? null : value;
  }

  @Override
  public void fill(CopiedTable table, RowSource source) throws SQLException, IOException {
    database.execute("DELETE FROM " + table.name());
    String places = String.join(", ", Collections.nCopies(table.columns().size(), "?"));
    try (PreparedStatement insert =
        prepare(
            "INSERT INTO %s (%s) VALUES (%s)"
                .formatted(table.name(), columnsOf(table, table.name()), places))) {
      source.sendTo(
          row -> {
            for (int column = 0; column < row.length; column++) {
              insert.setObject(column + 1, row[column]);
            }
            insert.executeUpdate();
          });
    }
  }

  private PreparedStatement prepare(String sql) throws SQLException {
    return database.getConnection().prepareStatement(sql);
  }
}
