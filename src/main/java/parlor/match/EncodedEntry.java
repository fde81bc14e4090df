package parlor.match;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;

/**
 * An entry as the store has it: its JSON. A match keeps its log in this form, since an entry is
 * dozens of objects that the collector would copy and mark. A {@link LogReader} decodes it. For any
 * thread.
 */
public final class EncodedEntry {
  /** Without the limit on the depth of input: whatever could be written must be read again. */
  private static final ObjectReader READER =
      Json.MAPPER.readerFor(Entry.class).with(new JsonFactory());

  /** {@code null} once it has moved into the block, which is set before. */
  private volatile byte @Nullable [] json;

  private @Nullable LogBlock block;
  private int indexInBlock;

  private EncodedEntry(byte[] json) {
    this.json = json;
  }

  public static EncodedEntry of(Entry entry) {
    return new EncodedEntry(Json.bytes(entry));
  }

  /** Decodes it anew. For several in a row, one {@link LogReader} is quicker. */
  public Entry entry() {
    return new LogReader().entry(this);
  }

  byte[] json(LogReader reader) {
    byte[] own = json;
    return own == null ? reader.inflate(requireNonNull(block)).get(indexInBlock).json(reader) : own;
  }

  Entry decode(LogReader reader) {
    try {
      return READER.readValue(json(reader));
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  /** The length of its JSON. */
  public int length() {
    byte[] own = json;
    return (own == null ? json(new LogReader()) : own).length;
  }

  /** Moves these into one block, and gives its size. They read as before. Once for each entry. */
  public static int compress(List<EncodedEntry> entries) {
    LogBlock block = new LogBlock(entries);
    for (int index = 0; index < entries.size(); index++) {
      EncodedEntry one = entries.get(index);
      one.block = block;
      one.indexInBlock = index;
      one.json = null;
    }
    return block.bytes();
  }

  /** As one JSON list, of at least one entry. */
  public static byte[] join(List<EncodedEntry> entries) {
    LogReader reader = new LogReader();
    List<byte[]> parts = new ArrayList<>(entries.size());
    int length = 1;
    for (EncodedEntry one : entries) {
      byte[] part = one.json(reader);
      parts.add(part);
      length += 1 + part.length;
    }
    ByteBuffer list = ByteBuffer.allocate(length);
    parts.forEach(part -> list.put((byte) ',').put(part));
    return list.put((byte) ']').put(0, (byte) '[').array();
  }

  /** Reads what {@link #join} wrote. */
  public static List<EncodedEntry> split(byte[] list) {
    List<EncodedEntry> entries = new ArrayList<>();
    try (JsonParser parser = READER.createParser(list)) {
      boolean isList = parser.nextToken() == JsonToken.START_ARRAY;
      while (isList && parser.nextToken() == JsonToken.START_OBJECT) {
        int start = (int) parser.currentTokenLocation().getByteOffset();
        int end = (int) parser.skipChildren().currentLocation().getByteOffset();
        entries.add(new EncodedEntry(Arrays.copyOfRange(list, start, end)));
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
