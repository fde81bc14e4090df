package parlor.account;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import parlor.base.Names;

/** The accounts' names, each held from the moment that it is asked for. For any thread. */
final class AccountNames {
  private final Map<String, String> idByName = new HashMap<>();

  /** Counted, since stored accounts may look alike. */
  private final Map<String, Integer> skeletons = new HashMap<>();

  /** False if the name is taken, or looks like one that is. */
  synchronized boolean reserve(String name, String id) {
    boolean free = !isTaken(name);
    if (free) {
      add(name, id);
    }
    return free;
  }

  synchronized void add(String name, String id) {
    idByName.put(Names.fold(name), id);
    Names.skeletons(name).forEach(skeleton -> skeletons.merge(skeleton, 1, Integer::sum));
  }

  synchronized void remove(String name) {
    idByName.remove(Names.fold(name));
    for (String skeleton : Names.skeletons(name)) {
      skeletons.computeIfPresent(skeleton, (unused, count) -> count == 1 ? null : count - 1);
    }
  }

  synchronized boolean isTaken(String name) {
    return Names.skeletons(name).stream().anyMatch(skeletons::containsKey);
  }

  synchronized Optional<String> idOf(String name) {
    return Optional.ofNullable(idByName.get(Names.fold(name)));
  }
}
