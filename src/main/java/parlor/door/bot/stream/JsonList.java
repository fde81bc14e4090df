package parlor.door.bot.stream;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import parlor.base.Json;

/** The pieces of a text that holds a long JSON list, each encoded when it is asked for. */
final class JsonList implements Iterator<byte[]> {
  private static final byte[] COMMA = {','};

  private final Queue<byte[]> due = new ArrayDeque<>(2);
  private final Iterator<? extends JsonNode> items;
  private final byte[] end;

  /** The start ends with the list's opening bracket, and the end begins with its closing one. */
  JsonList(byte[] start, Iterator<? extends JsonNode> items, byte[] end) {
    this.items = items;
    this.end = end;
    due.add(start);
    if (!items.hasNext()) {
      due.add(end);
    }
  }

  @Override
  public boolean hasNext() {
    return !due.isEmpty() || items.hasNext();
  }

  @Override
  public byte[] next() {
    if (due.isEmpty()) {
      due.add(Json.bytes(items.next()));
      due.add(items.hasNext() ? COMMA : end);
    }
    return due.remove();
  }
}
