package parlor.store.postgres;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.StartFailure;

/**
 * The right to write, as the one row of {@code writers}. Safety rests on its epoch, which every
 * commit checks, and which rises with each new owner and each new connection. The waits here only
 * decide when it is polite to take over.
 */
final class WriterLease {
  private static final Logger LOG = LoggerFactory.getLogger(WriterLease.class);

  /** The owner commits at least this often. */
  static final Duration HEARTBEAT = Duration.ofSeconds(1);

  /** An owner with no connection is dead, unless it is just making a new one. */
  private static final Duration SILENCE_IF_GONE = HEARTBEAT.plusMillis(500);

  /** The connection of a frozen process, or of a machine that has lost power, stays open. */
  private static final Duration SILENCE_IF_CONNECTED = Duration.ofSeconds(10);

  private static final Duration LOOK_INTERVAL = Duration.ofMillis(100);

  /** What the owner's session on the database is doing. */
  enum Session {
    NONE,
    IDLE,
    WORKING,
    AWAITS_LOCK,
    AWAITS_REPLICA
  }

  record Holder(@Nullable String owner, String about, long epoch, long batch, Session session) {
    boolean hasWrittenSince(Holder before) {
      return epoch != before.epoch || batch != before.batch;
    }
  }

  private static final String HOLDER =
      """
      owner, about, epoch, batch, coalesce((
        SELECT CASE
          WHEN wait_event = 'SyncRep' THEN 'AWAITS_REPLICA'
          WHEN wait_event_type = 'Lock' THEN 'AWAITS_LOCK'
          WHEN state = 'active' AND wait_event_type IS DISTINCT FROM 'Client' THEN 'WORKING'
          ELSE 'IDLE' END
        FROM pg_stat_activity WHERE application_name = owner AND pid <> pg_backend_pid()
        ORDER BY xact_start LIMIT 1), 'NONE')""";

  private final PostgresUrl url;
  private final boolean flush;

  /** It is the name of our connections too, by which they are found and ended. */
  private final String owner = "parlor writer " + UUID.randomUUID();

  WriterLease(PostgresUrl url, boolean flush) {
    this.url = url;
    this.flush = flush;
  }

  Connection connect() throws SQLException {
    PGSimpleDataSource source = url.dataSource();
    source.setApplicationName(owner);
    return source.getConnection();
  }

  /** Gives our first epoch, or throws a {@link StartFailure} if another server lives. */
  long take(Connection connection) throws SQLException {
    Holder last = awaitSilence(connection);
    return raiseEpoch(
            connection,
            last.owner(),
            "UPDATE writers SET epoch = epoch + 1, batch = 0, owner = ?, about = format("
                + "'process %s at %s', ?, coalesce(host(inet_client_addr()), 'the same machine'))"
                + " WHERE epoch = ? AND batch = ?",
            owner,
            ProcessHandle.current().pid(),
            last.epoch(),
            last.batch())
        .orElseThrow(() -> inUse("one that has just started"))
        .epoch();
  }

  private Holder awaitSilence(Connection connection) throws SQLException {
    Holder seen = holder(connection);
    long since = System.nanoTime();
    // One commit may be the last of a server that was killed.
    int commits = 0;
    while (seen.owner() != null) {
      Duration silence = seen.session() == Session.NONE ? SILENCE_IF_GONE : SILENCE_IF_CONNECTED;
      if (seen.session() != Session.WORKING && System.nanoTime() - since > silence.toNanos()) {
        LOG.info("Taking over the database from a server that has gone silent ({})", seen.about());
        break;
      }
      LockSupport.parkNanos(LOOK_INTERVAL.toNanos());
      Holder now = holder(connection);
      if (now.owner() != null && now.hasWrittenSince(seen)) {
        since = System.nanoTime();
        if (++commits > 1) {
          throw inUse(now.about());
        }
      }
      seen = now;
    }
    return seen;
  }

  private StartFailure inUse(String by) {
    return new StartFailure(
        "The database "
            + url
            + " is in use by another Parlor ("
            + by
            + "). Stop it, or name another database.");
  }

  /**
   * On a new connection. What was sent on an earlier one has then been committed and made durable,
   * or never will be.
   *
   * @return the row, unless another server has taken over
   * @throws SQLException also while an earlier session is at work. A commit that is merely slow
   *     would otherwise be broken off each time that it is tried.
   */
  Optional<Holder> renew(Connection connection) throws SQLException {
    Holder before = holder(connection);
    switch (owner.equals(before.owner()) ? before.session() : Session.NONE) {
      case WORKING -> throw new SQLException("PostgreSQL is still working on the last commit");
      case AWAITS_LOCK -> LOG.warn("A commit was held up by another session's lock in {}", url);
      case AWAITS_REPLICA -> LOG.warn("No synchronous replica of {} has confirmed a commit", url);
      case NONE, IDLE -> {}
    }
    return raiseEpoch(
        connection, owner, "UPDATE writers SET epoch = epoch + 1 WHERE owner = ?", owner);
  }

  /** A connection that hangs in the middle of a commit has the row locked, so it is ended first. */
  private Optional<Holder> raiseEpoch(
      Connection connection, @Nullable String lastOwner, String update, Object... values)
      throws SQLException {
    query(
        connection,
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
            + " WHERE application_name = ? AND usename = session_user AND pid <> pg_backend_pid()",
        lastOwner);
    query(connection, "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT set_durability(?)", flush);
    Optional<Holder> raised = holder(connection, update + " RETURNING " + HOLDER, values);
    query(connection, "COMMIT");
    return raised;
  }

  /** Spares the next server its wait. */
  void release(Connection connection) throws SQLException {
    query(connection, "UPDATE writers SET owner = NULL WHERE owner = ?", owner);
  }

  static Holder holder(Connection connection) throws SQLException {
    return holder(connection, "SELECT " + HOLDER + " FROM writers")
        .orElseThrow(() -> new SQLException("The table writers is empty", SqlStates.NO_TABLE));
  }

  private static Optional<Holder> holder(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = Pipeline.prepare(connection, sql, Arrays.asList(values));
        ResultSet row = statement.executeQuery()) {
      return row.next()
          ? Optional.of(
              new Holder(
                  row.getString(1),
                  row.getString(2),
                  row.getLong(3),
                  row.getLong(4),
                  Session.valueOf(row.getString(5))))
          : Optional.empty();
    }
  }

  private static void query(Connection connection, String sql, @Nullable Object... values)
      throws SQLException {
    Pipeline.execute(connection, sql, Arrays.asList(values));
  }
}
