package parlor.store.copy;

import java.sql.SQLException;

/** Why a copy was given up, as the end of a sentence. */
final class CopyFailure extends SQLException {
  CopyFailure(String cause) {
    super(cause);
  }
}
