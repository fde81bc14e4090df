package parlor.store.postgres;

import java.sql.SQLException;
import org.apache.commons.lang3.Strings;

/** What PostgreSQL's error codes mean to the store. */
final class SqlStates {
  static final String NO_TABLE = "42P01";

  private SqlStates() {}

  /** The connection broke, or the server ended it or is not ready. */
  static boolean isLost(SQLException failure) {
    return Strings.CS.startsWithAny(failure.getSQLState(), "08", "57P");
  }

  /** A table or a function is not there. */
  static boolean isMissing(SQLException failure) {
    return Strings.CS.equalsAny(failure.getSQLState(), NO_TABLE, "42883");
  }

  /** A key twice in one statement, a bad value, a broken constraint, or a value too large. */
  static boolean isBadRow(SQLException failure) {
    return Strings.CS.startsWithAny(failure.getSQLState(), "21", "22", "23", "54");
  }
}
