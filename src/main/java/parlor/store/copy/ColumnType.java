package parlor.store.copy;

import java.sql.Types;

/**
 * What a column holds. In a row, a whole number of either size is a {@code Long}, and the others
 * are a {@code Boolean}, a {@code Double}, a {@code String} and a {@code byte[]}.
 */
enum ColumnType {
  INTEGER,
  BIGINT,
  BOOLEAN,
  DOUBLE,
  TEXT,
  BYTES;

  static ColumnType of(int jdbcType, String column) throws CopyFailure {
    return switch (jdbcType) {
      case Types.INTEGER -> INTEGER;
      case Types.BIGINT -> BIGINT;
      case Types.BIT, Types.BOOLEAN -> BOOLEAN;
      case Types.DOUBLE -> DOUBLE;
      case Types.VARCHAR -> TEXT;
      case Types.BINARY -> BYTES;
      default -> throw new CopyFailure("the column " + column + " has a type that is not Parlor's");
    };
  }
}
