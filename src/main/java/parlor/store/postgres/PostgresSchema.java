package parlor.store.postgres;

import java.util.List;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.database.postgresql.PostgreSQLConfigurationExtension;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.postgresql.ds.PGSimpleDataSource;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;
import parlor.store.sql.Migrations;

/** Parlor's tables in a PostgreSQL database: whether they are there, and in which format. */
public final class PostgresSchema {
  /** Not Flyway's usual name, so that another program's history never passes for ours. */
  private static final String HISTORY = "parlor_schema_history";

  /** The tables, views and sequences of users, without those of extensions. */
  private static final String RELATIONS =
      "SELECT CAST(CAST(c.oid AS regclass) AS text) FROM pg_class c"
          + " JOIN pg_namespace n ON n.oid = c.relnamespace"
          + " WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f', 'S')"
          + " AND (n.nspname = current_schema() OR ? AND n.nspname !~ '^pg_|^information_schema$')"
          + " AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = CAST('pg_class' AS regclass)"
          + " AND d.objid = c.oid AND d.deptype = 'e') ORDER BY 1";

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
        "The database " + url + " cannot be used: " + FailureCauses.of(failure), failure);
  }

  /**
   * Refuses a database of another program, a later release or another build, and changes nothing.
   *
   * @return whether it has Parlor's tables; if not, it is empty
   */
  public boolean requireKnown() {
    try (Handle handle = Jdbi.open(source)) {
      requireUsable(handle);
      // Whoever names a schema means to share the database.
      boolean whole = source.getCurrentSchema() == null;
      List<String> found = handle.select(RELATIONS, whole).mapTo(String.class).list();
      if (!found.isEmpty() && !found.contains(HISTORY)) {
        throw refusal(
            " holds something else (such as "
                + found.get(0)
                + "), and is left as it is. Name an empty database, or an empty schema with"
                + " ?currentSchema=NAME.");
      }
      if (!found.isEmpty()) {
        Migrations.whyRefused(migrations(), "name another database")
            .ifPresent(
                why -> {
                  throw refusal(why);
                });
      }
      return found.contains("writers");
    } catch (JdbiException | FlywayException e) {
      throw unusable(url, e);
    }
  }

  /** Whether a server has ever had the database, or a store was moved into it. */
  public boolean hasBeenUsed() {
    try (Handle handle = Jdbi.open(source)) {
      return handle.select("SELECT to_regclass('writers') IS NOT NULL").mapTo(boolean.class).one()
          && handle.select("SELECT epoch > 0 FROM writers").mapTo(boolean.class).one();
    } catch (JdbiException e) {
      throw unusable(url, e);
    }
  }

  private void requireUsable(Handle handle) {
    String encoding = handle.select("SHOW server_encoding").mapTo(String.class).one();
    if (!List.of("UTF8", "SQL_ASCII").contains(encoding)) {
      throw refusal(
          " has the encoding " + encoding + ", which cannot hold every name. Make one with UTF8.");
    }
    if (handle.select("SELECT current_schema() IS NULL").mapTo(boolean.class).one()) {
      throw refusal(" has no such schema, or this user may not use it. Make it, or grant USAGE.");
    }
  }

  private StartFailure refusal(String why) {
    return new StartFailure("The database " + url + why);
  }

  /** Makes the tables, or brings them to this release's format. */
  public void migrate() {
    try {
      migrations().migrate();
    } catch (FlywayException e) {
      throw unusable(url, e);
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
