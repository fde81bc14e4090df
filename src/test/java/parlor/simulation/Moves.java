package parlor.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import parlor.match.Match;

/** Every move that a client sends. Each carries a tag, which the log keeps as an extra field. */
final class Moves {
  static final String TAG = "tag";

  private final World world;

  /** By tag: how many of its sendings have not been refused. */
  private final List<Integer> unrefused = new ArrayList<>();

  Moves(World world) {
    this.world = world;
  }

  /** A move that is legal in the match as it is stored, if the seat is asked there. */
  Optional<ObjectNode> choose(long matchId, int seat) {
    Match match = world.disk.matches.get(matchId);
    if (match == null || match.questionOf(seat).isEmpty()) {
      return Optional.empty();
    }
    ObjectNode action = world.pick(match.position().options(seat).limit(6).toList()).deepCopy();
    unrefused.add(0);
    return Optional.of(action.put(TAG, unrefused.size() - 1));
  }

  void sent(ObjectNode action) {
    add(action, 1);
  }

  void refused(ObjectNode action) {
    world.audit.count("refused moves");
    add(action, -1);
  }

  private void add(ObjectNode action, int count) {
    int tag = action.path(TAG).asInt();
    unrefused.set(tag, unrefused.get(tag) + count);
  }

  void acknowledged(ObjectNode action) {
    world.audit.count("acknowledged moves");
    Audit.check(world.disk.hasMove(action.path(TAG).asInt()), "an acknowledged move is durable");
  }

  void checkRefused() {
    for (int tag = 0; tag < unrefused.size(); tag++) {
      Audit.check(unrefused.get(tag) > 0 || !world.disk.hasMove(tag), "a refused move did nothing");
    }
  }
}
