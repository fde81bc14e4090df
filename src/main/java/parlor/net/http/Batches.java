package parlor.net.http;

import java.io.ByteArrayOutputStream;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import parlor.base.concurrent.BoundedPool;

/** Gathers a long body's pieces into batches, on a pool. For one thread at a time. */
final class Batches {
  /** A batch ends with the piece that reaches this. */
  static final int BYTES = 32 * 1024;

  private final Iterator<byte[]> pieces;
  private final BoundedPool pool;
  private boolean more;

  Batches(Iterator<byte[]> pieces, BoundedPool pool) {
    this.pieces = pieces;
    this.pool = pool;
  }

  /** The next batch, made on the caller's thread. */
  byte[] fill() {
    ByteArrayOutputStream batch = new ByteArrayOutputStream();
    while (pieces.hasNext() && batch.size() < BYTES) {
      batch.writeBytes(pieces.next());
    }
    more = pieces.hasNext();
    return batch.toByteArray();
  }

  CompletableFuture<byte[]> next() {
    return pool.supply(this::fill);
  }

  boolean hasMore() {
    return more;
  }
}
