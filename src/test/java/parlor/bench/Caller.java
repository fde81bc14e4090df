package parlor.bench;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** HTTP requests, pipelined on one connection. Any answer but a success fails the run. */
final class Caller extends Wire {
  private static final Pattern LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

  private final Loop loop;
  private int unanswered;
  private String lastBody = "";

  Caller(Loop loop, int port) {
    super(loop, port);
    this.loop = loop;
  }

  Caller get(String path) {
    return get(path, "");
  }

  Caller get(String path, String headers) {
    unanswered++;
    write(request("GET " + path, headers));
    return this;
  }

  Caller post(String path, String body) {
    return post(path, "", body);
  }

  Caller post(String path, String headers, String body) {
    unanswered++;
    String length = "Content-Length: " + body.getBytes(UTF_8).length + "\r\n";
    write(request("POST " + path, headers + length) + body);
    return this;
  }

  /** Waits for every answer, and gives the body of the last. */
  String answer() {
    loop.until("every request is answered", () -> unanswered == 0);
    return lastBody;
  }

  @Override
  int parse(byte[] bytes, int from, int to) {
    int bodyStart = after(END_OF_HEAD, bytes, from, to);
    if (bodyStart < 0) {
      return from;
    }
    String head = new String(bytes, from, bodyStart - from, US_ASCII);
    Matcher length = LENGTH.matcher(head);
    int end = bodyStart + (length.find() ? Integer.parseInt(length.group(1)) : 0);
    if (end > to) {
      return from;
    }
    lastBody = new String(bytes, bodyStart, end - bodyStart, UTF_8);
    if (!head.startsWith("HTTP/1.1 2")) {
      throw new IllegalStateException(head + lastBody);
    }
    unanswered--;
    return end;
  }

  static String bearer(String token) {
    return "Authorization: Bearer " + token + "\r\n";
  }
}
