package parlor.store.sql;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import parlor.base.concurrent.BoundedPool;

/** Reads from the database on a bounded pool, beside the writer. For any thread. */
public final class StoreReaders implements AutoCloseable {
  private static final int THREADS = 2;

  private final Jdbi jdbi;
  private final BoundedPool pool = new BoundedPool("store-reader", THREADS);
  private final Queue<Handle> idle = new ConcurrentLinkedQueue<>();

  public StoreReaders(Jdbi jdbi) {
    this.jdbi = jdbi;
  }

  <T> CompletableFuture<T> read(HandleCallback<T, RuntimeException> query) {
    return pool.supply(() -> readNow(query));
  }

  /** On the caller's thread. */
  <T> T readNow(HandleCallback<T, RuntimeException> query) throws JdbiException {
    Handle handle = Objects.requireNonNullElseGet(idle.poll(), jdbi::open);
    try {
      return query.withHandle(handle);
    } finally {
      idle.add(handle);
    }
  }

  @Override
  public void close() {
    pool.close();
    for (Handle handle = idle.poll(); handle != null; handle = idle.poll()) {
      handle.close();
    }
  }
}
