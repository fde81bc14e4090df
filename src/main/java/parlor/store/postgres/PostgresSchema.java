package parlor.store.postgres;

import java.sql.SQLException;
import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.CoreErrorCode;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.PGConnection;
import org.postgresql.ds.PGSimpleDataSource;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.store.sql.Migrations;

/** Parlor's tables in a PostgreSQL database: whether they are there, and in which format. */
public final class PostgresSchema {
  /** Not Flyway's usual name, so that another program's history never passes for ours. */
  private static final String HISTORY = "parlor_schema_history";

  /** The tables, views and sequences of users, without those of extensions. */
  private static final String RELATIONS =
      "SELECT concat_ws('.', nullif(n.nspname, current_schema()), c.relname) FROM pg_class c"
          + " JOIN pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S')"
          + " AND (n.nspname = current_schema() OR ? AND n.nspname !~ '^pg_|^information_schema$')"
          + " AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = CAST('pg_class' AS regclass)"
          + " AND d.objid = c.oid AND d.deptype = 'e') ORDER BY 1";

  private static final String WHY_NOT_CREATABLE =
      """
      SELECT CASE
        WHEN NOT has_schema_privilege(current_schema(), 'CREATE') THEN format(
          'This user may not create tables. As the owner, run: GRANT CREATE ON SCHEMA %I TO %I',
          current_schema(), current_user)
        WHEN current_setting('synchronous_standby_names') <> ''
            AND NOT EXISTS (SELECT FROM pg_stat_replication) THEN
          'It waits for a synchronous standby. Start one, or clear synchronous_standby_names.'
      END""";

  private static final String NAME_SCHEMA = "Name the schema with ?currentSchema=NAME.";

  private final PostgresUrl url;
  private final PGSimpleDataSource source;

  public PostgresSchema(PostgresUrl url) {
    this.url = url;
    source = url.dataSource();
    // An upgrade of a large store takes as long as it takes.
    source.setSocketTimeout(0);
  }

  /** The failure to report when a start or a command cannot go on with this database. */
  public static StartFailure unusable(PostgresUrl url, Exception failure) {
    return new StartFailure(
        "The database " + url + " cannot be used: " + Diagnosis.of(url, failure), failure);
  }

  /**
   * Refuses a database of another program, a later release or another build, and changes nothing.
   *
   * @return whether it has Parlor's tables; if not, it is empty
   */
  public boolean requireKnown() {
    // With a timeout, since the host may be silent.
    try (Handle handle = Jdbi.open(url.dataSource())) {
      requireOwnSession(handle);
      requireUsable(handle);
      // Whoever names a schema means to share the database.
      boolean whole = source.getCurrentSchema() == null;
      List<String> found = handle.select(RELATIONS, whole).mapTo(String.class).list();
      if (!found.isEmpty() && !found.contains(HISTORY)) {
        throw found.stream()
            .filter(name -> name.endsWith("." + HISTORY))
            .map(name -> name.substring(0, name.lastIndexOf('.')))
            .map(schema -> refusal(" has its store in the schema " + schema + ". " + NAME_SCHEMA))
            .findFirst()
            .orElse(holdsSomethingElse(found.get(0)));
      }
      if (!found.isEmpty()) {
        Migrations.whyRefused(migrations(), "name another database")
            .ifPresent(
                why -> {
                  throw refusal(why);
                });
      }
      return found.contains("writers");
    } catch (JdbiException | FlywayException | SQLException e) {
      throw unusable(url, e);
    }
  }

  /** Whether a server has ever had the database, or a store was moved into it. */
  public boolean hasBeenUsed() {
    try (Handle handle = Jdbi.open(url.dataSource())) {
      return hasTables(handle)
          && handle.select("SELECT epoch > 0 FROM writers").mapTo(boolean.class).one();
    } catch (JdbiException e) {
      throw unusable(url, e);
    }
  }

  private static boolean hasTables(Handle handle) {
    return handle.select("SELECT to_regclass('writers') IS NOT NULL").mapTo(boolean.class).one();
  }

  private void requireUsable(Handle handle) {
    String encoding = handle.select("SHOW server_encoding").mapTo(String.class).one();
    if (!List.of("UTF8", "SQL_ASCII").contains(encoding)) {
      throw refusal(
          " has the encoding " + encoding + ", which cannot hold every name. Make one with UTF8.");
    }
    if (handle.select("SELECT current_schema() IS NULL").mapTo(boolean.class).one()) {
      String path = handle.select("SHOW search_path").mapTo(String.class).one();
      throw refusal(
          " has no schema "
              + path
              + " that this user may use. "
              + (source.getCurrentSchema() == null
                  ? NAME_SCHEMA
                  : "Make it in that database, or grant USAGE on it."));
    }
  }

  /**
   * A pooler that lends a session for each transaction mixes up its clients' prepared statements.
   */
  private void requireOwnSession(Handle handle) throws SQLException {
    int session = sessionOf(handle);
    if (session == handle.getConnection().unwrap(PGConnection.class).getBackendPID()) {
      return;
    }
    try (Handle other = Jdbi.open(url.dataSource())) {
      if (sessionOf(other) == session || sessionOf(handle) != session) {
        throw refusal(
            " is behind a pooler that shares its sessions. Connect directly, or with"
                + " pool_mode=session.");
      }
    }
  }

  private static int sessionOf(Handle handle) {
    return handle.select("SELECT pg_backend_pid()").mapTo(int.class).one();
  }

  private StartFailure refusal(String why) {
    return new StartFailure("The database " + url + Spelling.printable(why));
  }

  private StartFailure holdsSomethingElse(String example) {
    return refusal(
        " holds something else (such as "
            + example
            + "), and is left as it is. Name an empty database, or an empty schema with"
            + " ?currentSchema=NAME.");
  }

  /** Each commit checks it too, but only once the tables are made. */
  void requireFsync() {
    try (Handle handle = Jdbi.open(source)) {
      if (!handle.select("SHOW fsync").mapTo(String.class).one().equals("on")) {
        throw refusal(
            " runs with fsync=off, and is left as it is. Turn fsync on, or set"
                + " store.sync=process-crash.");
      }
    } catch (JdbiException e) {
      throw unusable(url, e);
    }
  }

  /** Makes the tables, or brings them to this release's format. */
  public void migrate() {
    try {
      requireCreatable();
      migrations().migrate();
    } catch (FlywayException e) {
      throw e.getErrorCode() == CoreErrorCode.NON_EMPTY_SCHEMA_WITHOUT_SCHEMA_HISTORY_TABLE
          ? holdsSomethingElse("a function or a type")
          : unusable(url, e);
    } catch (JdbiException e) {
      throw unusable(url, e);
    }
  }

  /** Flyway would try for ten seconds, wait for ever, or leave its own table behind. */
  private void requireCreatable() {
    try (Handle handle = Jdbi.open(source)) {
      if (hasTables(handle)) {
        return;
      }
      Diagnosis.whyReadOnly(handle)
          .or(() -> handle.select(WHY_NOT_CREATABLE).mapTo(String.class).findOne())
          .ifPresent(
              why -> {
                throw refusal(" cannot be used: " + why);
              });
      // It needs two connections at once.
      Jdbi.open(source).close();
    }
  }

  private Flyway migrations() {
    FluentConfiguration steps = Migrations.of(source, "parlor/postgres").table(HISTORY);
    // Or a step and its row of the history are two commits, and a crash may fall between them.
    steps
        .getConfigurationExtension(PostgreSQLConfigurationExtension.class)
        .setTransactionalLock(false);
    return steps.load();
  }
}
