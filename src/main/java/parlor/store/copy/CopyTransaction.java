package parlor.store.copy;

import java.sql.SQLException;
import org.jdbi.v3.core.Handle;

/** The one long transaction in which a PostgreSQL store is read or filled. It owns its handle. */
record CopyTransaction(Handle handle) implements AutoCloseable {
  /** The mode is what {@code SET TRANSACTION} takes. */
  void begin(String mode) throws SQLException {
    handle.getConnection().setAutoCommit(false);
    handle.execute("SET TRANSACTION " + mode);
    handle.execute("SET LOCAL lock_timeout = '30s'");
  }

  void commit() throws SQLException {
    handle.getConnection().commit();
  }

  /** In the middle of a {@code COPY} nothing else can be sent, not even a rollback. */
  @Override
  public void close() {
    try {
      handle.getConnection().abort(Runnable::run);
    } catch (SQLException e) {
      // It is closed either way.
    }
    handle.close();
  }
}
