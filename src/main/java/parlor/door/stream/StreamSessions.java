package parlor.door.stream;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import parlor.account.DeviceId;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;

/** Every open session, by its id and by the devices whose tokens it has shown. For any thread. */
final class StreamSessions {
  /** How many devices' tokens one session may show. */
  static final int MAX_DEVICES = 1_000;

  private final Map<String, StreamSession> byId = new ConcurrentHashMap<>();
  private final Map<DeviceId, Set<StreamSession>> byDevice = new HashMap<>();
  private final AddressQuota inGrace;

  StreamSessions(int maxInGrace) {
    inGrace = new AddressQuota(Limit.SESSIONS, maxInGrace, "sessions in their grace");
  }

  static Refusal noSession() {
    return new Refusal(
        Code.NOT_FOUND,
        "There is no such session. GET /api/stream opens one, and names it in hello.");
  }

  void add(StreamSession session) {
    byId.put(session.id, session);
  }

  Optional<StreamSession> find(String id) {
    return Optional.ofNullable(byId.get(id));
  }

  /** Files a session under a device, unless it has too many. For the session's hub. */
  synchronized boolean bind(StreamSession session, DeviceId device) {
    if (session.devices.size() == MAX_DEVICES) {
      return session.devices.contains(device);
    }
    if (byDevice.computeIfAbsent(device, id -> new HashSet<>(2)).add(session)) {
      session.devices.add(device);
    }
    return true;
  }

  synchronized List<StreamSession> boundTo(DeviceId device) {
    return List.copyOf(byDevice.getOrDefault(device, Set.of()));
  }

  /** For the session's hub. */
  synchronized void remove(StreamSession session) {
    byId.remove(session.id);
    for (DeviceId device : session.devices) {
      byDevice.computeIfPresent(
          device, (id, bound) -> bound.remove(session) && bound.isEmpty() ? null : bound);
    }
    session.devices.clear();
  }

  int size() {
    return byId.size();
  }

  List<StreamSession> from(String address) {
    return byId.values().stream().filter(session -> address.equals(session.address)).toList();
  }

  /** Counts one more session in its grace, if there is room for it. */
  boolean graceBegan(StreamSession session) {
    try {
      inGrace.take(session.address);
      return true;
    } catch (Refusal full) {
      return false;
    }
  }

  void graceEnded(StreamSession session) {
    inGrace.release(session.address);
  }

  boolean isGraceFull() {
    return inGrace.isFull();
  }
}
