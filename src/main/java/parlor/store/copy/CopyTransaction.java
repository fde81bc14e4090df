package parlor.store.copy;

import java.sql.SQLException;
import java.time.Duration;
import org.jdbi.v3.core.Handle;

/** The one long transaction in which a PostgreSQL store is read or filled. It owns its handle. */
record CopyTransaction(Handle handle) implements AutoCloseable {
  /** A connection that is silent for this long has been cut. */
  private static final Duration SILENCE = Duration.ofMinutes(10);

  /** The mode is what {@code SET TRANSACTION} takes. */
  void begin(String mode) throws SQLException {
    handle.getConnection().setNetworkTimeout(Runnable::run, (int) SILENCE.toMillis());
    handle.getConnection().setAutoCommit(false);
    handle.execute("SET TRANSACTION " + mode);
    // Limits that suit a server's queries would end it. Not every release has all three.
    handle.execute(
        "SELECT set_config(name, '0', true) FROM pg_settings WHERE name IN"
            + " ('statement_timeout', 'transaction_timeout', 'idle_in_transaction_session_timeout')");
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
