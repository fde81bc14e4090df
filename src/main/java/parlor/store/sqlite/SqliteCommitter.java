package parlor.store.sqlite;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.sqlite.SQLiteErrorCode;
import parlor.store.sql.Committer;
import parlor.store.sql.Statements;

/** Runs each statement as it comes, and prepares it only once. */
final class SqliteCommitter implements Committer, Statements {
  private static final Logger LOG = LoggerFactory.getLogger(SqliteCommitter.class);

  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  SqliteCommitter(Connection connection) {
    this.connection = connection;
  }

  @Override
  public void commit(Work work) throws SQLException {
    try {
      run("BEGIN IMMEDIATE");
      work.run(this);
      run("COMMIT");
    } catch (SQLException | RuntimeException failure) {
      rollBack();
      throw failure;
    }
  }

  private void rollBack() {
    try {
      run("ROLLBACK");
    } catch (SQLException e) {
      LOG.debug("SQLite had rolled back by itself", e);
    }
  }

  @Override
  public void run(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null) {
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    try {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.executeUpdate();
    } catch (SQLException e) {
      // The driver finalises a statement after some failures, and keeps it for ever after others.
      prepared.remove(sql);
      statement.close();
      throw e;
    }
  }

  @Override
  public boolean isBadRow(SQLException failure) {
    return failure.getErrorCode() == SQLiteErrorCode.SQLITE_CONSTRAINT.code
        || failure.getErrorCode() == SQLiteErrorCode.SQLITE_TOOBIG.code;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
