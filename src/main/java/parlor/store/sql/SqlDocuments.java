package parlor.store.sql;

import java.util.Collection;
import java.util.HashMap;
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
    Map<String, byte[]> bodies = new HashMap<>();
    put.forEach((key, value) -> bodies.put(key, Json.bytes(value)));
    List<String> keys = List.copyOf(remove);
    return writer.write(
        sql -> {
          for (String key : keys) {
            sql.run("DELETE FROM documents WHERE shelf = ? AND id = ?", name, key);
          }
          for (Map.Entry<String, byte[]> body : bodies.entrySet()) {
            sql.run(
                "INSERT INTO documents (shelf, id, body) VALUES (?, ?, ?)"
                    + " ON CONFLICT (shelf, id) DO UPDATE SET body = excluded.body",
                name,
                body.getKey(),
                body.getValue());
          }
        });
  }
}
