package parlor.store.sql;

import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statements of one commit. They may be sent only at its end, so none gives a result. For the
 * writer's thread.
 */
public interface Statements {
  void run(String sql, @Nullable Object... values) throws SQLException;

  /**
   * Runs a statement with one {@code VALUES (?, …)} for each of the rows, which may be sent as one.
   * No two may have the same key.
   */
  default void insertAll(String sql, List<Object[]> rows) throws SQLException {
    for (Object[] row : rows) {
      run(sql, row);
    }
  }

  /**
   * Adds a row by a statement with one {@code VALUES (?, …)}, in which only a blob may be null. It
   * may be sent ahead of its turn, with all the commit's rows for that statement. So nothing that
   * comes before it may have to make room for it.
   */
  default void append(String sql, @Nullable Object... row) throws SQLException {
    run(sql, row);
  }
}
