package parlor.table;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;

/**
 * An entry as the store has it: its JSON. A match keeps its log in this form, since an entry is
 * dozens of objects that the collector would copy and mark. For any thread.
 */
public final class Logged {
  /** Without the limit on the depth of input: whatever could be written must be read again. */
  private static final ObjectReader READER =
      Json.MAPPER
          .readerFor(Entry.class)
          .with(new JsonFactory())
          .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private static final WeakReference<Entry> NOT_DECODED = new WeakReference<>(null);

  /** {@code null} once it has moved into the block, which is set before. */
  private volatile byte @Nullable [] json;

  private @Nullable LogBlock block;
  private int indexInBlock;

  /** Nearly all who read an entry do so as it is committed, and they share this. */
  private volatile WeakReference<Entry> decoded;

  private Logged(byte[] json, WeakReference<Entry> decoded) {
    this.json = json;
    this.decoded = decoded;
  }

  public static Logged of(Entry entry) {
    return new Logged(Json.bytes(entry), new WeakReference<>(entry));
  }

  public Entry entry() {
    byte[] own = json;
    if (own == null) {
      return inBlock().entry();
    }
    Entry entry = decoded.get();
    if (entry == null) {
      try {
        entry = READER.readValue(own);
      } catch (IOException e) {
        throw damaged(e);
      }
      decoded = new WeakReference<>(entry);
    }
    return entry;
  }

  private Logged inBlock() {
    return requireNonNull(block).entries().get(indexInBlock);
  }

  byte[] json() {
    byte[] own = json;
    return own == null ? inBlock().json() : own;
  }

  /** Moves these into one block, and gives its size. They read as before. Once for each entry. */
  static int compress(List<Logged> entries) {
    LogBlock block =
        new LogBlock(entries.stream().map(one -> new Logged(one.json(), one.decoded)).toList());
    for (int index = 0; index < entries.size(); index++) {
      Logged one = entries.get(index);
      one.block = block;
      one.indexInBlock = index;
      one.json = null;
      one.decoded = NOT_DECODED;
    }
    return block.bytes();
  }

  /** As one JSON list, of at least one entry. */
  public static byte[] join(List<Logged> entries) {
    List<byte[]> parts = new ArrayList<>(entries.size());
    int length = 1;
    for (Logged one : entries) {
      byte[] part = one.json();
      parts.add(part);
      length += 1 + part.length;
    }
    ByteBuffer list = ByteBuffer.allocate(length);
    parts.forEach(part -> list.put((byte) ',').put(part));
    return list.put((byte) ']').put(0, (byte) '[').array();
  }

  /** Reads what {@link #join} wrote. */
  public static List<Logged> split(byte[] list) {
    List<Logged> entries = new ArrayList<>();
    try (JsonParser parser = READER.createParser(list)) {
      boolean isList = parser.nextToken() == JsonToken.START_ARRAY;
      while (isList && parser.nextToken() == JsonToken.START_OBJECT) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        Entry entry = READER.readValue(parser);
        int end = (int) parser.currentLocation().getByteOffset();
        entries.add(new Logged(Arrays.copyOfRange(list, start, end), new WeakReference<>(entry)));
      }
      if (parser.currentToken() != JsonToken.END_ARRAY) {
        throw new IOException("it is not a list of entries");
      }
    } catch (IOException e) {
      throw damaged(e);
    }
    return entries;
  }

  private static UncheckedIOException damaged(IOException cause) {
    return new UncheckedIOException("A stored log is damaged", cause);
  }
}
