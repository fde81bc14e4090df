package parlor.door.spectate;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;

/** What one session has asked for, and what its tokens have opened. For the session's hub. */
final class Subscriptions {
  static final int MAX_SUBSCRIPTIONS = 1_000;

  /** Beyond this the oldest claim is forgotten. Subscriptions that it allowed stay. */
  static final int MAX_CLAIMS = 1_000;

  private final Map<String, Mode> modes = new LinkedHashMap<>(2);
  private final Set<String> claims = new LinkedHashSet<>(2);
  private Set<String> topics = Set.of();

  /** What the session follows. The set never changes. */
  Set<String> topics() {
    return topics;
  }

  boolean claimsAny(List<String> wanted) {
    return wanted.stream().anyMatch(claims::contains);
  }

  boolean followsAny(List<String> wanted) {
    for (String topic : wanted) {
      if (topics.contains(topic)) {
        return true;
      }
    }
    return false;
  }

  /** Adds topics that {@code *} then includes. */
  void claim(List<String> opened) {
    claims.addAll(opened);
    while (claims.size() > MAX_CLAIMS) {
      claims.remove(claims.iterator().next());
    }
    refresh();
  }

  void subscribe(String table, Mode mode) {
    if (modes.size() >= MAX_SUBSCRIPTIONS && !modes.containsKey(table)) {
      throw Limit.SUBSCRIPTIONS.reached(
          "A session has at most "
              + MAX_SUBSCRIPTIONS
              + " subscriptions. Unsubscribe one, or subscribe to \"*\".",
          Duration.ZERO);
    }
    modes.put(table, mode);
    refresh();
  }

  void unsubscribe(String table) {
    if (modes.remove(table) == null) {
      throw new Refusal(Code.NOT_FOUND, "The session is not subscribed to that table.");
    }
    refresh();
  }

  /** The table has closed. */
  void forget(String table) {
    modes.remove(table);
    claims.remove(table);
    refresh();
  }

  void clear() {
    modes.clear();
    refresh();
  }

  private void refresh() {
    Stream<String> asked =
        modes.entrySet().stream()
            .map(one -> one.getValue() == Mode.FOCUS ? Topics.focusOn(one.getKey()) : one.getKey());
    Stream<String> claimed = modes.containsKey(Topics.ALL_PUBLIC) ? claims.stream() : Stream.of();
    topics = Stream.concat(asked, claimed).collect(Collectors.toUnmodifiableSet());
  }
}
