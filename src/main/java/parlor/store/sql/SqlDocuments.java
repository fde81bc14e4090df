package parlor.store.sql;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import parlor.base.DocumentStore;
import parlor.base.Json;

/** A collection of documents as rows of JSON. */
public record SqlDocuments<T>(StoreWriter writer, StoreReaders readers, String name, Class<T> type)
    implements DocumentStore<T> {
  @Override
  public Map<String, T> load() {
    return readers.readNow(handle -> load(handle, name, type));
  }

  public static <T> Map<String, T> load(Handle handle, String name, Class<T> type) {
    return handle
        .select("SELECT id, body FROM documents WHERE shelf = ?", name)
        .map((row, context) -> Map.entry(row.getString(1), StoredJson.read(row.getBytes(2), type)))
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public CompletableFuture<Void> write(Map<String, T> put, Collection<String> remove) {
    List<Object[]> rows =
        put.entrySet().stream()
            .map(entry -> new Object[] {name, entry.getKey(), Json.bytes(entry.getValue())})
            .toList();
    String[] keys = remove.toArray(String[]::new);
    SqlDialect dialect = readers.dialect();
    return writer.write(
        sql -> {
          if (keys.length > 0) {
            sql.run(
                "DELETE FROM documents WHERE shelf = ? AND id" + dialect.inList(),
                name,
                dialect.list(keys));
          }
          sql.insertAll(
              "INSERT INTO documents (shelf, id, body) VALUES (?, ?, ?)"
                  + " ON CONFLICT (shelf, id) DO UPDATE SET body = excluded.body",
              rows);
        });
  }
}
