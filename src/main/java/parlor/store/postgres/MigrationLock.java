package parlor.store.postgres;

import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import parlor.base.StartFailure;

/**
 * What keeps servers out of a database while {@code parlor migrate} fills it: its transaction has
 * raised the epoch, and so holds the row of {@code writers}. Looking at sessions only names the
 * cause.
 */
public final class MigrationLock {
  private static final String SESSION = "parlor migrate ";

  private static final String HOLDERS =
      " FROM pg_locks l JOIN pg_stat_activity a USING (pid)"
          + " WHERE l.relation = to_regclass('writers') AND l.database = a.datid"
          + " AND a.datname = current_database() AND pid <> pg_backend_pid()";

  private MigrationLock() {}

  /**
   * Holds it until the handle's transaction ends.
   *
   * @param source stands for what is copied, which the caller has to itself. So a session that
   *     copies the same has lost its process, or its connection, and is ended.
   */
  public static void take(Handle handle, PostgresUrl url, String source) {
    String session = SESSION + source;
    handle.execute("SELECT set_config('application_name', ?, true)", session);
    handle.execute(
        "SELECT pg_terminate_backend(pid)"
            + HOLDERS
            + " AND application_name = ? AND usename = session_user",
        session);
    requireFree(handle, url, session);
    requireNoServer(handle, url);
    handle.execute("SELECT FROM writers FOR UPDATE");
    requireNoServer(handle, url);
    handle.execute("UPDATE writers SET owner = NULL, epoch = epoch + 1, batch = 0");
  }

  private static void requireNoServer(Handle handle, PostgresUrl url) {
    handle.execute("SELECT pg_stat_clear_snapshot()");
    handle
        .select(
            "SELECT about FROM writers"
                + " WHERE owner IN (SELECT application_name FROM pg_stat_activity)")
        .mapTo(String.class)
        .findOne()
        .ifPresent(
            server -> {
              throw new StartFailure(
                  "The database "
                      + url
                      + " is in use by a Parlor server ("
                      + server
                      + "), and is left as it is. Name an empty database.");
            });
  }

  /** For a server, which would else wait for the row until its socket timed out. */
  static void requireFree(PostgresUrl url) {
    try (Handle handle = Jdbi.open(url.dataSource())) {
      requireFree(handle, url, "");
    } catch (JdbiException e) {
      throw PostgresSchema.unusable(url, e);
    }
  }

  private static void requireFree(Handle handle, PostgresUrl url, String butFor) {
    if (handle
        .select(
            "SELECT count(*) > 0"
                + HOLDERS
                + " AND application_name ^@ ? AND application_name <> ?",
            SESSION,
            butFor)
        .mapTo(boolean.class)
        .one()) {
      throw new StartFailure(
          "The database "
              + url
              + " is being filled by parlor migrate. Wait for its end, or run it again if it was"
              + " cut off.");
    }
  }
}
