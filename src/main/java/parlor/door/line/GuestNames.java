package parlor.door.line;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.base.Names;

/** The guests' sessions, by what their names look like. For one thread at a time. */
final class GuestNames {
  /** Lists, since stored sessions may look alike. */
  private final Map<String, List<Session>> bySkeleton = new HashMap<>();

  void add(Session guest) {
    for (String skeleton : Names.skeletons(guest.player().name())) {
      bySkeleton.computeIfAbsent(skeleton, unused -> new ArrayList<>(1)).add(guest);
    }
  }

  void remove(Session guest) {
    for (String skeleton : Names.skeletons(guest.player().name())) {
      bySkeleton.computeIfPresent(
          skeleton, (unused, alike) -> alike.remove(guest) && alike.isEmpty() ? null : alike);
    }
  }

  /** Those who have this name, or one that looks like it. */
  List<Session> like(String name) {
    return Names.skeletons(name).stream()
        .flatMap(skeleton -> bySkeleton.getOrDefault(skeleton, List.of()).stream())
        .distinct()
        .toList();
  }
}
