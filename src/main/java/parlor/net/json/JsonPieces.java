package parlor.net.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import parlor.base.Json;

/**
 * A JSON text in short pieces. Its tree may hold parts that are made only when the text reaches
 * them, so that neither the tree nor the text is ever whole in memory. For one thread at a time.
 */
public final class JsonPieces implements Iterator<byte[]> {
  private static final byte[] COMMA = {','};
  private static final byte[] COLON = {':'};

  private record Items(Iterator<? extends JsonNode> nodes) {}

  private record Encoded(Iterator<byte[]> pieces) {}

  /**
   * What is left of each open object or list, innermost first: bytes, nodes and iterators of those.
   */
  private final Deque<Iterator<?>> open = new ArrayDeque<>();

  public JsonPieces(JsonNode tree) {
    open.push(List.of(tree).iterator());
  }

  /**
   * A list whose items are made one by one. The stream must not use {@code flatMap}, which is
   * eager.
   */
  public static JsonNode list(Stream<? extends JsonNode> items) {
    return new POJONode(new Items(items.iterator()));
  }

  /** A value that comes as JSON text, piece by piece. */
  public static JsonNode encoded(Iterator<byte[]> pieces) {
    return new POJONode(new Encoded(pieces));
  }

  @Override
  public boolean hasNext() {
    while (!open.isEmpty() && !open.element().hasNext()) {
      open.pop();
    }
    return !open.isEmpty();
  }

  @Override
  public byte[] next() {
    while (hasNext()) {
      Object part = open.element().next();
      if (part instanceof byte[] bytes) {
        return bytes;
      } else if (part instanceof Iterator<?> parts) {
        open.push(parts);
      } else if (isWhole((JsonNode) part)) {
        return Json.bytes(part);
      } else {
        open.push(partsOf((JsonNode) part));
      }
    }
    throw new NoSuchElementException();
  }

  private static boolean isWhole(JsonNode node) {
    return node instanceof POJONode held
        ? !(held.getPojo() instanceof Items || held.getPojo() instanceof Encoded)
        : node.valueStream().allMatch(JsonPieces::isWhole);
  }

  private static Iterator<?> partsOf(JsonNode node) {
    if (node instanceof POJONode held) {
      return held.getPojo() instanceof Items items
          ? enclosed('[', items.nodes(), ']')
          : ((Encoded) held.getPojo()).pieces();
    }
    if (node.isArray()) {
      return enclosed('[', node.iterator(), ']');
    }
    // A stalled reader then keeps the other fields as text, which is far smaller than their tree.
    return enclosed('{', node.propertyStream().map(JsonPieces::partsOf).toList().iterator(), '}');
  }

  private static Iterator<?> partsOf(Map.Entry<String, JsonNode> field) {
    JsonNode value = field.getValue();
    return List.of(Json.bytes(field.getKey()), COLON, isWhole(value) ? Json.bytes(value) : value)
        .iterator();
  }

  private static Iterator<?> enclosed(char start, Iterator<?> members, char end) {
    Iterator<Object> separated =
        new Iterator<>() {
          private boolean first = true;

          @Override
          public boolean hasNext() {
            return members.hasNext();
          }

          @Override
          public Object next() {
            Object member = members.next();
            Object withComma = first ? member : List.of(COMMA, member).iterator();
            first = false;
            return withComma;
          }
        };
    return List.of(new byte[] {(byte) start}, separated, new byte[] {(byte) end}).iterator();
  }
}
