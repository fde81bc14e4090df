package parlor.store.postgres;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Types;
import java.time.Duration;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.util.HostSpec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.StartFailure;
import parlor.base.Time;
import parlor.store.sql.Committer;
import parlor.store.sql.SqlDatabase;
import parlor.store.sql.SqlDialect;
import parlor.store.sql.StoreReaders;

/** A PostgreSQL database, with one connection that writes and a pool of those that read. */
public final class PostgresDatabase implements SqlDatabase {
  /** A command's connection that is silent for this long has been cut. */
  private static final Duration LONGEST_SILENCE = Duration.ofMinutes(10);

  private static final Logger LOG = LoggerFactory.getLogger(PostgresDatabase.class);
  private static final Duration CONNECTION_WAIT = Duration.ofSeconds(5);

  private final PGSimpleDataSource readSource;
  private final SqlDialect dialect = new PostgresDialect();
  private final HikariDataSource pool = new HikariDataSource();
  private final Jdbi jdbi = Jdbi.create(pool).registerArgument(new TextWithoutNul());
  private final PostgresCommitter committer;

  /**
   * With {@code flush}, a commit is on the disk, and on a synchronous replica's if there is one.
   */
  public PostgresDatabase(PostgresUrl url, boolean flush, Time time) {
    readSource = url.dataSource();
    configurePool();
    PostgresSchema schema = new PostgresSchema(url);
    boolean exists = schema.requireKnown();
    if (exists) {
      MigrationLock.requireFree(url);
    } else {
      if (flush) {
        schema.requireFsync();
      }
      schema.migrate();
    }
    try {
      committer = new PostgresCommitter(url, flush, time, this::readFrom);
      // Only with the lease, or the format would change under a server of an older release.
      if (exists) {
        upgrade(schema);
      }
    } catch (SQLException e) {
      throw PostgresSchema.unusable(url, e);
    }
  }

  private void upgrade(PostgresSchema schema) throws SQLException {
    try {
      schema.migrate();
    } catch (StartFailure failure) {
      committer.close();
      throw failure;
    }
  }

  /** A connection that changes nothing, with or without a running server. */
  public static Handle openForReading(PostgresUrl named) {
    PostgresUrl url = named.forReading();
    PostgresSchema schema = new PostgresSchema(url);
    // A migration that was cut short leaves empty tables.
    if (!schema.requireKnown() || !schema.hasBeenUsed()) {
      throw new StartFailure("There is no Parlor store in the database " + url + ".");
    }
    try {
      Handle handle = openForCommand(url);
      if (Diagnosis.isStandby(handle)) {
        LOG.warn("The database {} is a standby, which may lack the latest moves", url);
      }
      return handle;
    } catch (JdbiException e) {
      throw PostgresSchema.unusable(url, e);
    }
  }

  /** A connection for statements that may take long. */
  public static Handle openForCommand(PostgresUrl url) {
    PGSimpleDataSource source = url.dataSource();
    source.setSocketTimeout((int) LONGEST_SILENCE.toSeconds());
    return Jdbi.open(source);
  }

  private void configurePool() {
    pool.setPoolName("store");
    pool.setDataSource(readSource);
    // A start reads on threads of its own.
    pool.setMaximumPoolSize(2 * StoreReaders.THREADS);
    pool.setMinimumIdle(1);
    pool.setInitializationFailTimeout(-1);
    pool.setConnectionTimeout(CONNECTION_WAIT.toMillis());
    pool.setValidationTimeout(1_000);
    pool.setTransactionIsolation("TRANSACTION_REPEATABLE_READ");
    // The best plan for a search depends on how common its game is, and is never to read all rows.
    pool.setConnectionInitSql(
        "SET plan_cache_mode = force_custom_plan; SET enable_seqscan = off; SET jit = off");
  }

  /** Only the writer's host: an old primary that comes back would answer too, with old rows. */
  private void readFrom(HostSpec host) {
    readSource.setServerNames(new String[] {host.getHost()});
    readSource.setPortNumbers(new int[] {host.getPort()});
    Optional.ofNullable(pool.getHikariPoolMXBean())
        .ifPresent(connections -> connections.softEvictConnections());
  }

  @Override
  public SqlDialect dialect() {
    return dialect;
  }

  @Override
  public Committer committer() {
    return committer;
  }

  @Override
  public <T> T read(HandleCallback<T, RuntimeException> query) {
    // A read would wait for its timeout, or show a commit that a failover may yet take back.
    if (committer.isInDoubt()) {
      throw away();
    }
    try {
      return jdbi.withHandle(query);
    } catch (JdbiException e) {
      if (e.getCause() instanceof SQLException cause
          && (cause instanceof SQLTransientConnectionException || SqlStates.isLost(cause))) {
        throw away();
      }
      throw e;
    }
  }

  private static Refusal away() {
    return new Refusal(
        Code.UNAVAILABLE, "The server cannot reach its database just now. Try again.");
  }

  /** Its disk cannot be seen from here. */
  @Override
  public boolean hasRoom() {
    return true;
  }

  @Override
  public void close() {
    pool.close();
  }

  /** PostgreSQL's text cannot hold NUL. A search with one finds nothing, and is no error. */
  private static final class TextWithoutNul extends AbstractArgumentFactory<String> {
    TextWithoutNul() {
      super(Types.VARCHAR);
    }

    @Override
    protected Argument build(String text, ConfigRegistry config) {
      return (index, statement, context) ->
          statement.setString(index, text.replace('\0', '\uffff'));
    }
  }
}
