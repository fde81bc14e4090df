package parlor.store.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.jdbc4.JDBC4Connection;

class SqliteCommitterTest {
  @ParameterizedTest
  @CsvSource({"1, CONSTRAINT", "text, MISMATCH"})
  void aStatementThatFailsIsClosedAndWorksAgain(String value, String cause) throws SQLException {
    List<PreparedStatement> made = new ArrayList<>();
    JDBC4Connection connection =
        new JDBC4Connection("jdbc:sqlite::memory:", ":memory:", new Properties()) {
          @Override
          public PreparedStatement prepareStatement(String sql) throws SQLException {
            made.add(super.prepareStatement(sql));
            return made.get(made.size() - 1);
          }
        };
    try (SqliteCommitter sql = new SqliteCommitter(connection)) {
      String insert = "INSERT INTO numbers VALUES (?)";
      sql.run("CREATE TABLE numbers (id INTEGER PRIMARY KEY)");
      sql.run(insert, 1);
      assertThatThrownBy(() -> sql.run(insert, value)).hasMessageContaining(cause);
      assertThat(made.get(1).isClosed()).isTrue();
      sql.run(insert, 2);
      assertThat(connection.getDatabase().total_changes()).isEqualTo(2);
    }
  }
}
