package parlor.net.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.regex.Pattern;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;

/** Parses JSON from a client, and lets in only text that other clients can read again. */
public final class ClientJson {
  private static final Pattern CURLY_QUOTE = Pattern.compile("[\u2018\u2019\u201c\u201d]");
  private static final String HALF_CHARACTER =
      "a name or text holds half of a character (a lone surrogate), as when an emoji is cut in two";

  private ClientJson() {}

  /** A refusal says what is wrong, after the prefix, in plain words. */
  public static JsonNode parse(byte[] json, String prefix) {
    String cause;
    try {
      JsonNode value = Json.MAPPER.readTree(json);
      if (value.isMissingNode()) {
        cause = "it is empty";
      } else if (Json.hasHalfCharacter(value)) {
        cause = HALF_CHARACTER;
      } else {
        return value;
      }
    } catch (JsonEOFException e) {
      cause = "the JSON ends too early, so a closing quote, ] or } is missing";
    } catch (StreamConstraintsException e) {
      cause = "the JSON has too long a name or number, or more than " + Json.MAX_DEPTH + " levels";
    } catch (IOException e) {
      cause = whyNotJson(json, e);
    }
    throw new Refusal(Code.BAD_REQUEST, prefix + cause + ".");
  }

  private static String whyNotJson(byte[] json, IOException failure) {
    String text = new String(json, UTF_8);
    if (!(failure instanceof JsonProcessingException broken)
        || !Arrays.equals(text.getBytes(UTF_8), json)) {
      return "it is not UTF-8";
    }
    // The parser tells these faults apart only in words, which name its own classes and settings.
    String words = broken.getOriginalMessage();
    if (words.startsWith("Broken surrogate") || words.startsWith("Unexpected low surrogate")) {
      return HALF_CHARACTER;
    }
    String advice;
    if (words.startsWith("Illegal unquoted character")) {
      advice = "inside quotes, write a line break as \\n and a tab as \\t";
    } else if (words.contains("character escape")) {
      advice = "inside quotes, write a backslash as \\\\";
    } else if (words.startsWith("Trailing token")) {
      advice = "nothing may follow the closing }";
    } else if (CURLY_QUOTE.matcher(text).find()) {
      advice = "it takes straight quotes (\"), not curly ones";
    } else {
      advice =
          "names and text go in double quotes, true, false and null in lower case, and commas only"
              + " between items";
    }
    JsonLocation at = broken.getLocation();
    return "it is not JSON"
        + (at == null ? "" : " near line " + at.getLineNr() + ", column " + at.getColumnNr())
        + "; "
        + advice;
  }
}
