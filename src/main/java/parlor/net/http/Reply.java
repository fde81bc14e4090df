package parlor.net.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import parlor.base.Json;
import parlor.base.concurrent.BoundedPool;
import parlor.net.json.JsonPieces;
import parlor.net.socket.Connection;
import parlor.net.socket.DuplexConnection;

/** The answer to an HTTP request. */
public sealed interface Reply {
  /** A reply with a body that ends. */
  sealed interface Finite extends Reply {
    Finite with(String header, String value);
  }

  /** A reply whose body is at hand. */
  @SuppressWarnings("ArrayRecordComponent")
  record Whole(int status, Map<String, String> headers, byte[] body) implements Finite {
    @Override
    public Whole with(String header, String value) {
      return new Whole(status, plus(headers, header, value), body);
    }
  }

  /**
   * A 200 whose body is made as the socket takes it.
   *
   * @param first the batch that has been made already
   * @param source what the body is made from, which stays in memory meanwhile
   * @param sourceBytes about how much memory that is
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Batched(
      Map<String, String> headers, byte[] first, Batches rest, Object source, long sourceBytes)
      implements Finite {
    @Override
    public Batched with(String header, String value) {
      return new Batched(plus(headers, header, value), first, rest, source, sourceBytes);
    }
  }

  /**
   * A 200 that takes the connection over, and closes it at its end.
   *
   * @param opened runs on the connection's loop, and attaches a source, which sends the headers
   */
  record Streamed(Map<String, String> headers, Consumer<Connection> opened) implements Reply {}

  /**
   * A 101, after which the connection speaks another protocol.
   *
   * @param opened runs on the connection's loop, and attaches a source and a receiver
   */
  record Upgraded(Map<String, String> headers, Consumer<DuplexConnection> opened)
      implements Reply {}

  private static Map<String, String> plus(
      Map<String, String> headers, String header, String value) {
    Map<String, String> more = new HashMap<>(headers);
    more.put(header, value);
    return more;
  }

  static Whole json(int status, Object value) {
    return of(status, "application/json", Json.bytes(value));
  }

  static Whole of(int status, String contentType, byte[] body) {
    return new Whole(status, Map.of("Content-Type", contentType), body);
  }

  /**
   * JSON of any length, from a tree with parts that {@link JsonPieces} makes later. It is called on
   * the pool, which also makes the rest.
   *
   * @param source stands for what the reply keeps in memory; replies with the same one count it
   *     once
   */
  static Finite jsonInPieces(JsonNode tree, BoundedPool pool, Object source, long sourceBytes) {
    Batches batches = new Batches(new JsonPieces(tree), pool);
    byte[] first = batches.fill();
    return batches.hasMore()
        ? new Batched(
            Map.of("Content-Type", "application/json", "X-Accel-Buffering", "no"),
            first,
            batches,
            source,
            sourceBytes)
        : of(200, "application/json", first);
  }

  static Whole empty(int status) {
    return new Whole(status, Map.of(), new byte[0]);
  }

  /** A redirect that holds for this request alone. */
  static Whole redirect(String url) {
    return new Whole(302, Map.of("Location", url, "Cache-Control", "no-store"), new byte[0]);
  }

  /** A stream that no proxy may buffer, cache or compress. */
  static Streamed stream(String contentType, String connectionHeader, Consumer<Connection> opened) {
    return new Streamed(
        Map.of(
            "Content-Type",
            contentType,
            "Cache-Control",
            "no-cache, no-transform",
            "Connection",
            connectionHeader,
            "X-Accel-Buffering",
            "no"),
        opened);
  }

  /** For a handler that has its answer at once. */
  default CompletableFuture<Reply> now() {
    return completedFuture(this);
  }
}
