package parlor.match.record;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;

/** Reads records as someone saved them: in any layout, key order and Unicode encoding. */
public final class RecordFile {
  /** Nothing may be missing, null or there twice, unless {@link MatchRecord} allows it. */
  private static final ObjectMapper STRICT =
      Json.MAPPER
          .copy()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .setDefaultSetterInfo(JsonSetter.Value.forValueNulls(Nulls.FAIL, Nulls.FAIL));

  /** A few thousand events. A tree takes many times the memory of its text. */
  private static final JsonFactory BOUNDED =
      STRICT
          .getFactory()
          .rebuild()
          .streamReadConstraints(
              STRICT.getFactory().streamReadConstraints().rebuild().maxTokenCount(200_000).build())
          .build();

  private RecordFile() {}

  /** One record, or several in a row as in an export. Refuses anything else, with the cause. */
  public static List<MatchRecord> read(byte[] bytes) {
    return read(STRICT.getFactory(), bytes, Integer.MAX_VALUE);
  }

  /** Just one, from someone who may not be trusted with much memory. */
  static MatchRecord readOne(byte[] bytes) {
    List<MatchRecord> records = read(BOUNDED, bytes, 2);
    if (records.size() > 1) {
      throw refusal(
          "it holds several matches. Each line of an export is one: save that line alone.");
    }
    return records.get(0);
  }

  private static List<MatchRecord> read(JsonFactory factory, byte[] bytes, int limit) {
    try (JsonParser parser = factory.createParser(bytes)) {
      List<MatchRecord> records = new ArrayList<>();
      parser.nextToken();
      do {
        JsonNode json = STRICT.readTree(parser);
        records.add(recordOf(requireNonNullElse(json, MissingNode.getInstance())));
      } while (records.size() < limit && parser.nextToken() != null);
      return records;
    } catch (StreamConstraintsException e) {
      throw refusal("it is too long, or nested too deep.");
    } catch (JsonMappingException e) {
      throw refusal(fieldOf(e));
    } catch (IOException e) {
      // Jackson has a class of its own for only some of the ways in which input ends.
      if (String.valueOf(e.getMessage()).startsWith("Unexpected end-of-input")) {
        throw refusal("it is cut off before its end.");
      }
      JsonLocation at = e instanceof JsonProcessingException broken ? broken.getLocation() : null;
      throw refusal(
          "it is not JSON, as a record is, or it has a key twice"
              + (at == null
                  ? "."
                  : ": see line " + at.getLineNr() + ", column " + at.getColumnNr() + "."));
    }
  }

  private static MatchRecord recordOf(JsonNode json) throws JsonProcessingException {
    if (!json.has("format") && json.path("message").isTextual()) {
      throw refusal("it is an error, not a record: " + json.path("message").asText());
    }
    if (json.isArray() && json.path(0).has("format")) {
      throw refusal("it is a list of records. Take off the [ ], and the commas between them.");
    }
    if (json.path("format").asInt() != MatchRecord.FORMAT) {
      throw refusal(
          json.has("format")
              ? "its format is not " + MatchRecord.FORMAT + ", the one that this Parlor reads."
              : "it is not a record, such as GET /api/matches/{id} gives.");
    }
    for (JsonNode player : json.path("players")) {
      if (player instanceof ObjectNode fields) {
        // Only a bot that Parlor ran has these.
        List.of("version", "fault").forEach(name -> fields.putIfAbsent(name, fields.nullNode()));
      }
    }
    if (json instanceof ObjectNode fields) {
      // Older records lack these.
      List.of("ranks", "scores").forEach(name -> fields.putIfAbsent(name, fields.nullNode()));
    }
    return STRICT.treeToValue(json, MatchRecord.class);
  }

  private static String fieldOf(JsonMappingException failure) {
    return failure.getPath().stream()
        .map(part -> requireNonNullElse(part.getFieldName(), Integer.toString(part.getIndex())))
        .collect(
            Collectors.joining(
                ".", "\"", "\" is missing, or holds something that a record cannot."));
  }

  private static Refusal refusal(String cause) {
    return new Refusal(Code.BAD_REQUEST, cause);
  }
}
