package parlor.store;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import parlor.base.StartFailure;
import parlor.match.EncodedEntry;
import parlor.match.record.Archive;
import parlor.store.sql.SqlDocuments;
import parlor.store.sql.StoredJson;
import parlor.store.sql.UnreadableStore;

/**
 * Reads the finished matches of a store, with or without its server running, and changes nothing.
 * For one thread.
 */
public final class ArchiveReader implements AutoCloseable {
  /** Each page is a transaction of its own, since a long one would hold up the checkpoints. */
  private static final int PAGE = 100;

  /** A finished match. It is decoded on demand, so that a damaged one hides no other. */
  public record Filed(
      long id, Supplier<Archive.Summary> summary, Supplier<List<EncodedEntry>> log) {}

  private final StoreLocation place;
  private final Handle handle;

  /** It and its methods throw a {@link StartFailure} if the database cannot be read. */
  public ArchiveReader(StoreLocation place) {
    this.place = place;
    handle = reading(place::openForReading);
  }

  /** All the documents of a collection. */
  public <T> Map<String, T> documents(String name, Class<T> type) {
    return reading(() -> SqlDocuments.load(handle, name, type));
  }

  public boolean has(long match) {
    return reading(
        () ->
            handle
                .select("SELECT id FROM matches WHERE id = ?", match)
                .mapTo(Long.class)
                .findOne()
                .isPresent());
  }

  public long count() {
    return reading(() -> handle.select("SELECT count(*) FROM matches").mapTo(Long.class).one());
  }

  /** Oldest first. */
  public void forEach(Consumer<Filed> action) {
    for (List<Filed> page = after(0);
        !page.isEmpty();
        page = after(page.get(page.size() - 1).id())) {
      page.forEach(action);
    }
  }

  private List<Filed> after(long id) {
    return reading(
        () ->
            handle
                .select(
                    "SELECT id, summary, log FROM matches WHERE id > ? ORDER BY id LIMIT ?",
                    id,
                    PAGE)
                .map((row, context) -> filed(row.getLong(1), row.getBytes(2), row.getBytes(3)))
                .list());
  }

  private static Filed filed(long id, byte[] summary, byte[] log) {
    return new Filed(
        id, () -> StoredJson.read(summary, Archive.Summary.class), () -> EncodedEntry.split(log));
  }

  private <T> T reading(Supplier<T> query) {
    try {
      return query.get();
    } catch (JdbiException e) {
      throw UnreadableStore.in(place, e);
    }
  }

  @Override
  public void close() {
    handle.close();
  }
}
