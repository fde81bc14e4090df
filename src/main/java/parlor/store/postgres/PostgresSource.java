package parlor.store.postgres;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.ds.PGSimpleDataSource;

/** Opens connections that behave alike, whatever defaults their user or their database has. */
final class PostgresSource extends PGSimpleDataSource {
  /**
   * A timeout would break off an upgrade, or end the writer between two heartbeats. The last two
   * would change stored values. Older releases lack some of these settings.
   */
  private static final String SESSION =
      """
      SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0;
      SELECT set_config(name, value, false) FROM (VALUES
        ('lock_timeout', '0'), ('idle_session_timeout', '0'), ('transaction_timeout', '0'),
        ('default_transaction_isolation', 'read committed'),
        ('array_nulls', 'on'), ('extra_float_digits', '1')) AS wanted (name, value)
      WHERE current_setting(name, true) <> value""";

  private @Nullable String keyPassword;

  /** The driver's own would put the password of a client's key in its URL. */
  @Override
  public void setProperty(PGProperty property, @Nullable String value) {
    if (property == PGProperty.SSL_PASSWORD) {
      keyPassword = value;
    } else {
      super.setProperty(property, value);
    }
  }

  @Override
  public Connection getConnection(@Nullable String user, @Nullable String password)
      throws SQLException {
    Properties login = new Properties();
    PGProperty.USER.set(login, user);
    PGProperty.PASSWORD.set(login, password);
    PGProperty.SSL_PASSWORD.set(login, keyPassword);
    Connection connection = requireNonNull(new Driver().connect(getUrl(), login));
    try (Statement statement = connection.createStatement()) {
      statement.execute(SESSION);
      return connection;
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
  }
}
