package parlor.store.sql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import parlor.base.Json;

/** Reads back the JSON that the store wrote. */
public final class StoredJson {
  /** Without the limit on the depth of input: whatever could be written must be read again. */
  private static final ObjectReader READER = Json.MAPPER.reader().with(new JsonFactory());

  private StoredJson() {}

  public static <T> T read(byte[] json, Class<T> type) {
    try {
      return READER.readValue(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException("A stored " + type.getSimpleName() + " is damaged", e);
    }
  }
}
