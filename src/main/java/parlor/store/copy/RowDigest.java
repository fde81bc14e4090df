package parlor.store.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import parlor.base.Hashes;

/**
 * A digest of a table's content: the sum of a hash of each row. So it does not depend on their
 * order, in which two databases need not agree.
 */
final class RowDigest {
  private static final int NULL_LENGTH = -1;

  record Sum(long rows, long high, long low) {}

  private final MessageDigest hash = Hashes.newSha256();
  private final ByteBuffer number = ByteBuffer.allocate(Long.BYTES);
  private long rows;
  private long high;
  private long low;

  void add(@Nullable Object[] row) {
    for (Object value : row) {
      if (value == null) {
        addNumber(NULL_LENGTH);
      } else {
        byte[] bytes = value instanceof byte[] blob ? blob : value.toString().getBytes(UTF_8);
        addNumber(bytes.length);
        hash.update(bytes);
      }
    }
    ByteBuffer sum = ByteBuffer.wrap(hash.digest());
    high += sum.getLong();
    low += sum.getLong();
    rows++;
  }

  private void addNumber(long value) {
    hash.update(number.putLong(0, value).array());
  }

  Sum sum() {
    return new Sum(rows, high, low);
  }
}
