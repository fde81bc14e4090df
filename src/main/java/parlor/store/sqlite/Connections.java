package parlor.store.sqlite;

import java.net.URI;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteDataSource;
import parlor.base.Names;
import parlor.store.sql.NameSearch;

/** Opens one database file, with the settings that the driver has no working switch for. */
final class Connections extends SQLiteDataSource {
  private final boolean flushesCommits;

  Connections(Path database, String options, SQLiteConfig config, boolean flushesCommits) {
    super(config);
    this.flushesCommits = flushesCommits;
    setUrl("jdbc:sqlite:" + uri(database.toUri()) + options);
  }

  /** Java makes the server of a UNC path the URI's host, and SQLite wants it in the path. */
  static String uri(URI file) {
    String server = file.getRawAuthority();
    return "file://" + (server == null ? "" : "//" + server) + file.getRawPath();
  }

  @Override
  public SQLiteConnection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    SQLiteConnection connection = super.getConnection(user, password);
    // On macOS a plain sync stops at the drive's cache. A checkpoint must always get past it, or a
    // power cut could damage the database.
    try (Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA fullfsync = " + flushesCommits);
      statement.execute("PRAGMA checkpoint_fullfsync = true");
      addFunctions(connection);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }

  /** For migrations, which index old matches as Java indexes new ones. */
  private static void addFunctions(SQLiteConnection connection) throws SQLException {
    Function.create(
        connection,
        "fold_name",
        new Function() {
          @Override
          protected void xFunc() throws SQLException {
            result(Names.fold(value_text(0)));
          }
        });
    Function.create(
        connection,
        "search_words",
        new Function() {
          @Override
          protected void xFunc() throws SQLException {
            result(NameSearch.indexed(value_text(0), value_text(1)));
          }
        });
  }
}
