package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.Views;
import parlor.tournament.Tournament;

/** Holds what clients were sent against the disk, and counts what a run went through. */
final class Audit {
  private final Disk disk;
  private final Map<String, Integer> counts = new TreeMap<>();
  private int fingerprint;

  Audit(Disk disk) {
    this.disk = disk;
  }

  static void check(boolean holds, String promise) {
    if (!holds) {
      throw new AssertionError("Broken: " + promise);
    }
  }

  static void same(Object seen, Object stored, String promise) {
    if (!Objects.equals(seen, stored)) {
      throw new AssertionError("Broken: " + promise + "\n  seen: " + seen + "\nstored: " + stored);
    }
  }

  void count(String what) {
    counts.merge(what, 1, Integer::sum);
    fingerprint = 31 * fingerprint + what.hashCode();
  }

  Map<String, Integer> counts() {
    return counts;
  }

  /** Equal for two runs in which the same things happened in the same order. */
  List<Object> trace() {
    return List.of(
        fingerprint,
        disk.matches.values().stream().map(Views::allEvents).toList(),
        disk.results.tournaments().stream().map(Tournament::rounds).toList(),
        disk.results.ratings());
  }

  /** The match that a client has just been told of. */
  Match shown(long id) {
    check(disk.matches.containsKey(id), "what is shown is durable");
    return disk.matches.get(id);
  }

  /**
   * Looks for secrets by their shape alone, so that it does not lean on the code that hides them.
   *
   * @param owner how messages name the viewer's own seat, or null for a spectator
   */
  void noSecrets(Match match, int seat, JsonNode owner, JsonNode message) {
    String promise = "no viewer is sent what it may not know";
    check(match.isOver() || !contains(message, match.header().seed()), promise);
    // Spectators see all of a match between house bots.
    if (!List.of("battleship", "liars-dice").contains(match.plan().game())
        || match.seats().stream().allMatch(Player::isHouse)) {
      return;
    }
    for (JsonNode view : message.findParents("viewer")) {
      for (int other = 0; other < match.seats().size(); other++) {
        boolean shows =
            view.path("seas").path(other).hasNonNull("ships")
                || view.path("dice").path(other).isArray();
        check(other == seat || !shows, promise);
      }
    }
    for (JsonNode event : message.findParents("player")) {
      boolean fleet = !event.findPath("at").isMissingNode();
      boolean hand = event.path("dice").path(0).isInt();
      check(event.path("player").equals(owner) || !(fleet || hand), promise);
    }
  }

  private static boolean contains(JsonNode node, String text) {
    for (JsonNode child : node) {
      if (contains(child, text)) {
        return true;
      }
    }
    return node.isTextual() && node.textValue().contains(text);
  }
}
