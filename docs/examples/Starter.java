// A bot to hand in, for any Parlor game. Replace choose(). Needs Java 17 and nothing else.
//
// Parlor writes a question to stdin and reads the action from stdout, each as one line of JSON.
// So print nothing else there. Debug on stderr: System.err.println(view).

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;

// It is not public, so that the file may have any name.
class Starter {
  static final Random RANDOM = new Random();

  /**
   * The action to play: one of the options, or such as Json.of(Map.of("type", "move", "move", 3)).
   *
   * @param view what this seat may know. Read it so: view.get("players").get(0).get("name").asString()
   * @param options its legal actions
   * @param question also has game, match, seat, time_ms, and the events since the last question
   */
  static Json choose(Json view, List<Json> options, Json question) {
    return options.get(RANDOM.nextInt(options.size()));
  }

  // Nothing below needs to change.

  public static void main(String[] arguments) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    System.setErr(new PrintStream(System.err, true, UTF_8));
    for (String line; (line = in.readLine()) != null; ) {
      Json question = Json.parse(line);
      Json options = question.get("options");
      if (options.isNull()) { // Over 1,000 come only on request.
        out.println("{\"request\": \"options\"}");
        if ((line = in.readLine()) == null) {
          return;
        }
        options = Json.parse(line).get("options");
      }
      out.println(choose(question.get("view"), options.asList(), question));
    }
  }

  /**
   * A JSON value. It is only a place in a line of text, so that two million options stay small.
   * Each call reads that text again: copy a board into an array before you search on it.
   */
  static final class Json {
    private static final String ESCAPES = "bfnrt";
    private static final String ESCAPED = "\b\f\n\r\t";

    private final String line;
    private final int start;
    private final int end;

    private Json(String line, int start, int end) {
      this.line = line;
      this.start = start;
      this.end = end;
    }

    /** From a Map, a List, a String, a number, a Boolean, a Json or null, nested as you like. */
    static Json of(Object value) {
      if (value instanceof Map<?, ?> map) {
        StringJoiner fields = new StringJoiner(",", "{", "}");
        map.forEach((key, item) -> fields.add(quote(key.toString()) + ":" + of(item)));
        return parse(fields.toString());
      }
      if (value instanceof List<?> list) {
        StringJoiner items = new StringJoiner(",", "[", "]");
        list.forEach(item -> items.add(of(item).toString()));
        return parse(items.toString());
      }
      return parse(value instanceof String text ? quote(text) : String.valueOf(value));
    }

    /** An object's field, which isNull() if there is none. */
    Json get(String key) {
      Json value = asMap().get(key);
      return value == null ? of(null) : value;
    }

    Json get(int index) {
      return asList().get(index);
    }

    boolean isNull() {
      return line.startsWith("null", start);
    }

    boolean asBoolean() {
      return line.startsWith("true", start);
    }

    int asInt() {
      return Integer.parseInt(toString());
    }

    double asDouble() {
      return Double.parseDouble(toString());
    }

    String asString() {
      expect('"', "a string");
      StringBuilder text = new StringBuilder();
      for (int at = start + 1; at < end - 1; at++) {
        if (line.charAt(at) != '\\') {
          text.append(line.charAt(at));
        } else if (line.charAt(++at) == 'u') {
          text.append((char) Integer.parseInt(line, at + 1, at + 5, 16));
          at += 4;
        } else {
          int known = ESCAPES.indexOf(line.charAt(at));
          text.append(known < 0 ? line.charAt(at) : ESCAPED.charAt(known));
        }
      }
      return text.toString();
    }

    List<Json> asList() {
      expect('[', "a list");
      return parts();
    }

    Map<String, Json> asMap() {
      expect('{', "an object");
      List<Json> parts = parts();
      Map<String, Json> fields = new LinkedHashMap<>();
      for (int at = 0; at < parts.size(); at += 2) {
        fields.put(parts.get(at).asString(), parts.get(at + 1));
      }
      return fields;
    }

    /** As JSON, exactly as it came. */
    @Override
    public String toString() {
      return line.substring(start, end);
    }

    private static Json parse(String line) {
      String bare = line.strip();
      return new Json(bare, 0, bare.length());
    }

    private static String quote(String text) {
      StringBuilder json = new StringBuilder("\"");
      for (char c : text.toCharArray()) {
        json.append(c < ' ' || c == '"' || c == '\\' ? "\\u%04x".formatted((int) c) : c);
      }
      return json.append('"').toString();
    }

    private void expect(char first, String kind) {
      if (line.charAt(start) != first) {
        throw new IllegalStateException("This is not " + kind + ": " + this);
      }
    }

    /** A list's items, or an object's keys and values in turn. */
    private List<Json> parts() {
      List<Json> parts = new ArrayList<>();
      for (int at = start + 1; at < end - 1; at++) {
        if (!isBetweenValues(line.charAt(at))) {
          int first = at;
          at = endOfValue(first);
          parts.add(new Json(line, first, at));
        }
      }
      return parts;
    }

    private int endOfValue(int at) {
      for (int depth = 0; at < end - 1 && (depth > 0 || !isBetweenValues(line.charAt(at))); at++) {
        switch (line.charAt(at)) {
          case '[', '{' -> depth++;
          case ']', '}' -> depth--;
          case '"' -> {
            while (line.charAt(++at) != '"') {
              at += line.charAt(at) == '\\' ? 1 : 0;
            }
          }
          default -> {}
        }
      }
      return at;
    }

    private static boolean isBetweenValues(char c) {
      return c <= ' ' || c == ',' || c == ':';
    }
  }
}
