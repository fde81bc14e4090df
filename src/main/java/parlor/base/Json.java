package parlor.base;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The one JSON mapper. A node that has been handed to other code is never changed again. */
public final class Json {
  public static final int MAX_DEPTH = 32;

  public static final JsonMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
                  .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                  .build())
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          // A record is its components: a method such as isOver() must not become a stored field.
          .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
          .build();

  private static final ObjectWriter PLAIN = MAPPER.writer();
  private static final ObjectWriter SORTED =
      PLAIN
          .with(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
          .without(JsonWriteFeature.WRITE_HEX_UPPER_CASE);

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  /** Parses an object that is known to be well formed, such as a literal in the source. */
  public static ObjectNode object(String json) {
    try {
      return MAPPER.readValue(json, ObjectNode.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  public static ArrayNode array() {
    return MAPPER.createArrayNode();
  }

  public static JsonNode tree(@Nullable Object value) {
    return MAPPER.valueToTree(value);
  }

  /** How many objects and lists lie within one another. */
  public static int depth(JsonNode node) {
    int deepest = 0;
    for (JsonNode inner : node) {
      deepest = Math.max(deepest, depth(inner));
    }
    return node.isContainerNode() ? deepest + 1 : 0;
  }

  /** Whether a name or text in it has a lone surrogate, which many parsers refuse. */
  public static boolean hasHalfCharacter(JsonNode value) {
    for (Map.Entry<String, JsonNode> field : value.properties()) {
      if (hasHalfCharacter(field.getKey())) {
        return true;
      }
    }
    for (JsonNode part : value) {
      if (hasHalfCharacter(part)) {
        return true;
      }
    }
    return value.isTextual() && hasHalfCharacter(value.asText());
  }

  private static boolean hasHalfCharacter(String text) {
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      if (Character.getType(text.codePointAt(at)) == Character.SURROGATE) {
        return true;
      }
    }
    return false;
  }

  /** For a person: no quotes or braces, a dash for null, and brackets only around inner parts. */
  public static String inWords(JsonNode value) {
    if (!value.isContainerNode()) {
      return value.isNull() ? "-" : value.asText();
    }
    return value.isArray()
        ? value.valueStream().map(Json::innerWords).collect(Collectors.joining(" "))
        : value
            .propertyStream()
            .map(field -> field.getKey() + " " + innerWords(field.getValue()))
            .collect(Collectors.joining(", "));
  }

  /** The same for a part of something, which is in brackets if it has parts itself. */
  public static String innerWords(JsonNode value) {
    return value.isContainerNode() ? "(" + inWords(value) + ")" : inWords(value);
  }

  public static byte[] bytes(Object value) {
    return write(PLAIN, value);
  }

  /** Sorted keys and no whitespace, so that equal values give equal bytes. */
  public static byte[] canonical(JsonNode value) {
    return write(SORTED, value);
  }

  private static byte[] write(ObjectWriter writer, Object value) {
    try {
      return writer.writeValueAsBytes(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
