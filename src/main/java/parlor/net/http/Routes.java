package parlor.net.http;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.base.Refusal;

/** Every HTTP route. It is filled before the server listens, and only read from then on. */
public final class Routes {
  /** Runs on an I/O thread, so it never waits. It may throw a {@link Refusal}, or fail with one. */
  public interface Handler {
    CompletableFuture<? extends Reply> handle(Request request);

    /** Asked before the body is read, so the request has none yet. */
    default int maxBodyBytes(Request headers) {
      return Router.MAX_BODY_BYTES;
    }
  }

  /** Whom a route serves on a server that is for members. */
  public enum Audience {
    ANYONE,
    WATCHERS,
    PLAYERS
  }

  /** Stands before the routes that are not for anyone. */
  public interface Guard {
    /** Gives a handler that refuses all but the audience, and then calls this one. */
    Handler before(Handler handler, String template, Audience audience);
  }

  /**
   * Adds routes whose errors are worded alike. A template's {@code {name}} is one path segment.
   *
   * @param audience unless it is given, a GET is for watchers and all else for players
   */
  public record Group(Routes routes, ErrorFormat errors, @Nullable Audience audience) {
    public Group serving(Audience others) {
      return new Group(routes, errors, others);
    }

    public Group get(String template, Handler handler) {
      return add("GET", template, handler, Audience.WATCHERS);
    }

    public Group post(String template, Handler handler) {
      return add("POST", template, handler, Audience.PLAYERS);
    }

    public Group delete(String template, Handler handler) {
      return add("DELETE", template, handler, Audience.PLAYERS);
    }

    private Group add(String method, String template, Handler handler, Audience usual) {
      Audience served = Objects.requireNonNullElse(audience, usual);
      routes.add(
          method,
          template,
          served == Audience.ANYONE ? handler : routes.guard.before(handler, template, served),
          errors);
      return this;
    }
  }

  /** The handlers of one template, by method. */
  record Endpoint(String template, ErrorFormat errors, Map<String, Handler> handlers) {}

  record Found(Endpoint endpoint, Map<String, String> pathParts) {}

  private static final class Node {
    final Map<String, Node> literals = new HashMap<>();
    @Nullable Node variable;
    @Nullable Endpoint endpoint;
    List<String> names = List.of();
  }

  private final Node root = new Node();
  private final Map<String, ErrorFormat> errorsBySegment = new HashMap<>();
  private final Set<String> listed = new TreeSet<>();

  private Guard guard = (handler, template, audience) -> handler;

  private Handler notFoundPage = request -> ErrorFormat.STANDARD.noRoute().now();

  /** What a browser is shown at an address that has nothing. */
  public void showWhenNotFound(Handler page) {
    notFoundPage = page;
  }

  /** That page for a browser, and the error for a program. */
  public CompletableFuture<? extends Reply> notFound(Request request, ErrorFormat errors) {
    return request.isNavigation() ? notFoundPage.handle(request) : errors.noRoute().now();
  }

  /** It comes before the first route is added. */
  public void guardWith(Guard newGuard) {
    if (!listed.isEmpty()) {
      throw new IllegalStateException(listed + " would have no guard");
    }
    guard = newGuard;
  }

  public Group with(ErrorFormat errors) {
    return new Group(this, errors, null);
  }

  /** Each route as its method and template, such as {@code GET /api/tables}. */
  public Set<String> list() {
    return Collections.unmodifiableSet(listed);
  }

  private void add(String method, String template, Handler handler, ErrorFormat errors) {
    if (!listed.add(method + " " + template)) {
      throw new IllegalArgumentException(method + " " + template + " has a handler already");
    }
    String[] segments = segments(template);
    errorsBySegment.putIfAbsent(segments[0], errors);
    Node node = root;
    List<String> names = new ArrayList<>();
    for (String segment : segments) {
      if (segment.startsWith("{")) {
        names.add(segment.substring(1, segment.length() - 1));
        node.variable = Objects.requireNonNullElseGet(node.variable, Node::new);
        node = node.variable;
      } else {
        node = node.literals.computeIfAbsent(segment, unused -> new Node());
      }
    }
    if (node.endpoint == null) {
      node.endpoint = new Endpoint(template, errors, new TreeMap<>());
      node.names = names;
    }
    node.endpoint.handlers().put(method, handler);
  }

  /** A literal segment wins over a variable one. */
  Optional<Found> find(String path) {
    Node node = root;
    List<String> values = new ArrayList<>(2);
    for (String segment : segments(path)) {
      Node next = node.literals.get(segment);
      if (next == null) {
        next = node.variable;
        if (next == null || segment.isEmpty()) {
          return Optional.empty();
        }
        values.add(segment);
      }
      node = next;
    }
    if (node.endpoint == null) {
      return Optional.empty();
    }
    Map<String, String> parts = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      parts.put(node.names.get(i), values.get(i));
    }
    return Optional.of(new Found(node.endpoint, parts));
  }

  /** For a path that has no route: the wording of the routes that begin as it does. */
  ErrorFormat errorsNear(String path) {
    return errorsBySegment.getOrDefault(segments(path)[0], ErrorFormat.STANDARD);
  }

  private static String[] segments(String path) {
    return path.substring(Math.min(1, path.length())).split("/", -1);
  }
}
