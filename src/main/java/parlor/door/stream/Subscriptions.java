package parlor.door.stream;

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

  /** Beyond this the oldest private topic is forgotten. Subscriptions that it allowed stay. */
  private static final int MAX_PRIVATE_TOPICS = 1_000;

  private final Map<String, SubscriptionMode> modes = new LinkedHashMap<>(2);
  private final Set<String> privateTopics = new LinkedHashSet<>(2);
  private Set<String> topics = Set.of();

  /** What the session follows. The set never changes. */
  Set<String> topics() {
    return topics;
  }

  boolean hasOpenedAny(List<String> wanted) {
    return wanted.stream().anyMatch(privateTopics::contains);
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
  void open(List<String> opened) {
    privateTopics.addAll(opened);
    while (privateTopics.size() > MAX_PRIVATE_TOPICS) {
      privateTopics.remove(privateTopics.iterator().next());
    }
    refresh();
  }

  void subscribe(String table, SubscriptionMode mode) {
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
    privateTopics.remove(table);
    refresh();
  }

  void clear() {
    modes.clear();
    refresh();
  }

  private void refresh() {
    Stream<String> asked =
        modes.entrySet().stream()
            .map(
                one ->
                    one.getValue() == SubscriptionMode.FOCUS
                        ? Topics.focusOn(one.getKey())
                        : one.getKey());
    Stream<String> claimed =
        modes.containsKey(Topics.ALL_PUBLIC) ? privateTopics.stream() : Stream.of();
    topics = Stream.concat(asked, claimed).collect(Collectors.toUnmodifiableSet());
  }
}
