package parlor.store.postgres;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.postgresql.core.BaseConnection;
import org.postgresql.util.HostSpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Time;
import parlor.base.concurrent.Failures;
import parlor.base.concurrent.Threads;
import parlor.store.sql.Committer;

/**
 * Commits over a network. Each batch has a number, which it writes into the {@link WriterLease}, so
 * after a lost answer the lease tells whether it was committed.
 */
final class PostgresCommitter implements Committer {
  private static final Logger LOG = LoggerFactory.getLogger(PostgresCommitter.class);

  /** A socket's timeout is for reading. A large commit to a silent host blocks while it writes. */
  private static final Duration MAX_COMMIT = Duration.ofSeconds(30);

  private final PostgresUrl url;
  private final WriterLease lease;
  private final boolean flush;
  private final Consumer<HostSpec> onConnect;
  private volatile Connection connection;
  private volatile boolean inDoubt;
  private volatile boolean sending;
  private volatile long sentAt;
  private long epoch;
  private long lastSent;

  /** The last batch whose loss would matter, which a heartbeat's would not. */
  private long lastAcknowledged;

  /** Takes the lease. {@code onConnect} hears on which host, now and after each reconnection. */
  PostgresCommitter(PostgresUrl url, boolean flush, Time time, Consumer<HostSpec> onConnect)
      throws SQLException {
    this.url = url;
    this.flush = flush;
    this.onConnect = onConnect;
    lease = new WriterLease(url, flush);
    connection = lease.connect();
    try {
      epoch = lease.take(connection);
      onConnect.accept(host());
    } catch (SQLException | RuntimeException e) {
      connection.close();
      throw e;
    }
    time.every(Duration.ofSeconds(5), this::abortIfStuck);
  }

  private HostSpec host() throws SQLException {
    return connection.unwrap(BaseConnection.class).getQueryExecutor().getHostSpec();
  }

  /** From a lost answer until the database has told what became of it. For any thread. */
  boolean isInDoubt() {
    return inDoubt;
  }

  @Override
  public void commit(Work work) throws SQLException, UnknownOutcome {
    Pipeline statements = new Pipeline();
    work.run(statements);
    lastSent++;
    sentAt = System.nanoTime();
    sending = true;
    try {
      statements.commit(connection, epoch, lastSent, flush);
    } catch (SQLException | RuntimeException failure) {
      if (rolledBack(failure)) {
        throw failure;
      }
      inDoubt = true;
      throw new UnknownOutcome(failure, () -> findOut(statements));
    } finally {
      sending = false;
    }
    acknowledge(statements);
  }

  private void acknowledge(Pipeline statements) {
    if (!statements.isEmpty()) {
      lastAcknowledged = lastSent;
    }
  }

  private boolean findOut(Pipeline statements) throws SQLException {
    boolean committed = reconnect() == lastSent;
    if (committed) {
      acknowledge(statements);
    }
    return committed;
  }

  /**
   * No error proves a failure: a cancellation, for one, can be reported after its commit was made.
   * A session that lives on, and is still the writer's, can tell at once.
   */
  private boolean rolledBack(Exception failure) {
    if (failure instanceof SQLException cause && SqlStates.isLost(cause)) {
      return false;
    }
    try {
      Pipeline.execute(connection, "ROLLBACK", List.of());
      WriterLease.Holder row = WriterLease.holder(connection);
      return row.epoch() == epoch && row.batch() < lastSent;
    } catch (SQLException lost) {
      return false;
    }
  }

  /** Gives the last batch that was committed. */
  private long reconnect() throws SQLException {
    connection.abort(Runnable::run);
    connection = lease.connect();
    Optional<WriterLease.Holder> renewed;
    try {
      renewed = lease.renew(connection);
    } catch (SQLException failure) {
      if (SqlStates.isMissing(failure)) {
        exitForLoss();
      }
      throw failure;
    }
    WriterLease.Holder row = renewed.isPresent() ? renewed.get() : WriterLease.holder(connection);
    if (renewed.isEmpty() && row.epoch() > epoch) {
      Failures.exit("Another Parlor (" + row.about() + ") has taken over the database " + url);
    } else if (renewed.isEmpty() || row.epoch() <= epoch || row.batch() < lastAcknowledged) {
      exitForLoss();
    }
    epoch = row.epoch();
    onConnect.accept(host());
    inDoubt = false;
    return row.batch();
  }

  /** What this server holds in memory is ahead of the store, and must not be built upon. */
  private void exitForLoss() {
    Failures.exit(
        "The database "
            + url
            + " has lost commits that it had acknowledged, as after a restore or the promotion"
            + " of a replica that was behind");
  }

  private void abortIfStuck() {
    if (sending && System.nanoTime() - sentAt > MAX_COMMIT.toNanos()) {
      sending = false;
      try {
        connection.abort(close -> Threads.named("store-abort").newThread(close).start());
      } catch (SQLException e) {
        LOG.debug("The connection had closed by itself", e);
      }
    }
  }

  @Override
  public boolean isBadRow(SQLException failure) {
    return SqlStates.isBadRow(failure);
  }

  @Override
  public Optional<Duration> heartbeat() {
    return Optional.of(WriterLease.HEARTBEAT);
  }

  @Override
  public void close() throws SQLException {
    try (Connection last = connection) {
      if (!inDoubt) {
        lease.release(last);
      }
    }
  }
}
