package parlor.store.sql;

import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.HandleCallback;
import parlor.base.concurrent.BoundedPool;

/** Reads from the database on a bounded pool, beside the writer. For any thread. */
public final class StoreReaders implements AutoCloseable {
  public static final int THREADS = 2;

  private final SqlDatabase database;
  private final BoundedPool pool = new BoundedPool("store-reader", THREADS);

  public StoreReaders(SqlDatabase database) {
    this.database = database;
  }

  SqlDialect dialect() {
    return database.dialect();
  }

  <T> CompletableFuture<T> read(HandleCallback<T, RuntimeException> query) {
    return pool.supply(() -> readNow(query));
  }

  /** On the caller's thread. */
  <T> T readNow(HandleCallback<T, RuntimeException> query) {
    return database.read(query);
  }

  @Override
  public void close() {
    pool.close();
    database.close();
  }
}
