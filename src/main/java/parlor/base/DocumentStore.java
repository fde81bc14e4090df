package parlor.base;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Durable values by key, for an owner that keeps them in memory. Writes take effect in the order in
 * which they are made. One that fails, with {@link Code#UNAVAILABLE}, did nothing.
 */
public interface DocumentStore<T> {
  /** For a reader of a data folder, which may change nothing there. */
  static <T> DocumentStore<T> readOnly(Map<String, T> documents) {
    return new DocumentStore<>() {
      @Override
      public Map<String, T> load() {
        return documents;
      }

      @Override
      public CompletableFuture<Void> write(Map<String, T> put, Collection<String> remove) {
        throw new UnsupportedOperationException("These documents are read-only");
      }
    };
  }

  /** All of them. It blocks, so it is for the start. */
  Map<String, T> load();

  /** All of it in one commit. */
  CompletableFuture<Void> write(Map<String, T> put, Collection<String> remove);

  default CompletableFuture<Void> put(String key, T value) {
    return write(Map.of(key, value), List.of());
  }

  default CompletableFuture<Void> remove(Collection<String> keys) {
    return write(Map.of(), keys);
  }
}
