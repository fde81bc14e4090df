package parlor.door.line.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.net.json.ClientJson;
import parlor.net.json.Fields;
import parlor.net.limits.RequestBudget;

/**
 * A line split into the parts of a request. It is split however wrong it is, so that its answer can
 * carry its id and name the fault.
 *
 * @param id {@link #NO_ID} if it has none that can be echoed
 * @param data what follows the command, or nothing
 * @param fault what is wrong with the line as a whole
 */
public record RequestLine(
    String id, @Nullable String match, String command, String data, @Nullable String fault) {
  static final String NO_ID = "-";
  public static final String ACTION = "game.action";
  public static final String NOT_UTF8 =
      "The line is not UTF-8. Set your terminal or program to send UTF-8.";
  private static final Set<String> LOGINS = Set.of("session.login", "session.reconnect");

  private static final int MAX_ID_LENGTH = 64;
  private static final char REPLACEMENT = '\ufffd';

  /** A line to copy is shown behind a #, which a person may well copy too. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?:#[ \\t]+)?([^ \\t]*+)[ \\t]*+([^ \\t]*+)[ \\t]*+"
              + "(?:([^ \\t{.]++)[ \\t]++(?=[^{]))?([^ \\t{]*+)[ \\t]*+(.*)",
          Pattern.DOTALL);

  private static final Pattern COMMAND = Pattern.compile("(?i)[a-z]+\\.[a-z_]+");
  private static final Pattern HTTP = Pattern.compile("[A-Z]+ \\S+ HTTP/\\d\\.\\d");

  private static final Pattern REQUEST = Pattern.compile("(?:#[ \\t]+)?REQ(?:[ \\t]|$)");
  private static final Pattern ATTEMPT =
      Pattern.compile(
          "(?i)(?:#[ \\t]+)?(?:req(?:[ \\t]|$)"
              + "|(?:[^ \\t]++[ \\t]++){0,2}session\\.(?:hello|help|ping|login|reconnect)\\b)");

  /** One that the server makes, from plain words. */
  public static RequestLine of(@Nullable String match, String command, ObjectNode data) {
    return new RequestLine(NO_ID, match, command, data.toString(), null);
  }

  /** Whether it begins as a request does, however it goes on. */
  public static boolean isRequest(byte[] line) {
    return REQUEST.matcher(new String(line, ISO_8859_1)).lookingAt();
  }

  /** Whether it was meant as a connection's first request, even if its beginning is wrong. */
  public static boolean isAttempt(byte[] line) {
    return ATTEMPT.matcher(new String(line, ISO_8859_1)).lookingAt();
  }

  public static boolean isUtf8(byte[] bytes, String decoded) {
    return decoded.indexOf(REPLACEMENT) < 0 || Arrays.equals(decoded.getBytes(UTF_8), bytes);
  }

  public static boolean isHttp(byte[] line) {
    return HTTP.matcher(new String(line, ISO_8859_1)).matches();
  }

  public static RequestLine parse(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      throw new IllegalStateException("The pattern fits every line");
    }
    String verb = parts.group(1);
    String id = parts.group(2);
    String command = parts.group(4);
    boolean isRequest = verb.equalsIgnoreCase("REQ");
    boolean lacksId = id.isEmpty() || (command.isEmpty() && COMMAND.matcher(id).matches());
    boolean canEcho = isRequest && !lacksId && isEchoable(id);
    String fault = null;
    if (!isUtf8(bytes, text)) {
      fault = NOT_UTF8;
    } else if (!isRequest) {
      fault = "A request is REQ, an id of your choice, and a command.";
      command = command.isEmpty() || COMMAND.matcher(verb).matches() ? verb : command;
    } else if (!verb.equals("REQ")) {
      fault = "A request begins with REQ, in capitals.";
    } else if (lacksId) {
      fault = "The id is missing: put a word or number of your choice after REQ.";
      command = id;
    } else if (!canEcho) {
      fault = "An id has 1 to " + MAX_ID_LENGTH + " characters, and no control characters.";
    } else if (command.isEmpty()) {
      fault = "The command is missing after the id.";
    }
    return new RequestLine(canEcho ? id : NO_ID, parts.group(3), command, parts.group(5), fault);
  }

  private static boolean isEchoable(String id) {
    return id.codePointCount(0, id.length()) <= MAX_ID_LENGTH
        && id.codePoints().allMatch(c -> c != REPLACEMENT && Spelling.isPrintable(c));
  }

  /** What it counts as in its connection's allowance: nothing, if it is a move that was played. */
  public Optional<RequestBudget.Kind> cost(boolean succeeded) {
    if (command.equals(ACTION)) {
      return succeeded ? Optional.empty() : Optional.of(RequestBudget.Kind.REFUSED_MOVE);
    }
    boolean failedLogin = !succeeded && LOGINS.contains(command);
    return Optional.of(failedLogin ? RequestBudget.Kind.FAILED_LOGIN : RequestBudget.Kind.REQUEST);
  }

  /** The JSON object after the command; an empty one if there is none. */
  public Fields fields() {
    if (data.isBlank()) {
      return new Fields(Json.object(), "The field ");
    }
    if (data.startsWith("{")
        && ClientJson.parse(data.getBytes(UTF_8), "The data cannot be read: ")
            instanceof ObjectNode object) {
      return new Fields(object, "The field ");
    }
    throw new Refusal(
        Code.BAD_REQUEST,
        "After the command comes a JSON object in { }, not " + Spelling.quote(data) + ".");
  }
}
