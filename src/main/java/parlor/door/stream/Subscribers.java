package parlor.door.stream;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The sessions of one hub, by topic. For that hub's loop, but {@link #hasAny} is for any thread.
 */
final class Subscribers {
  private final Map<String, Set<StreamSession>> byTopic = new ConcurrentHashMap<>();

  boolean hasAny(String topic) {
    return byTopic.containsKey(topic);
  }

  Set<StreamSession> of(String topic) {
    return byTopic.getOrDefault(topic, Set.of());
  }

  void add(String topic, StreamSession session) {
    byTopic.computeIfAbsent(topic, unused -> new LinkedHashSet<>(2)).add(session);
  }

  void remove(String topic, StreamSession session) {
    byTopic.computeIfPresent(
        topic,
        (unused, sessions) -> sessions.remove(session) && sessions.isEmpty() ? null : sessions);
  }
}
