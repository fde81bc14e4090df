package parlor.games.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Ranks;
import parlor.game.Status;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/**
 * How a program's status ends its match. A status may have fields of the program's own, so {@code
 * ranks} and {@code scores} count only as a list with a number for each seat.
 */
final class Ending {
  private final List<Integer> seatsIn;
  private final @Nullable Integer named;
  private final @Nullable List<Integer> ranks;
  private final @Nullable List<Number> scores;

  Ending(Checkpoint checkpoint, ReplyPart status) {
    int seats = checkpoint.seats();
    seatsIn = IntStream.range(0, seats).filter(s -> !checkpoint.out().contains(s)).boxed().toList();
    named = status.find("winner").map(checkpoint::seat).orElse(null);
    ranks =
        bySeat(status.get("ranks"), seats, JsonNode::isInt)
            .map(list -> list.stream().map(Number::intValue).toList())
            .orElse(null);
    scores =
        bySeat(status.get("scores"), seats, n -> n.isNumber() && Double.isFinite(n.doubleValue()))
            .orElse(null);
  }

  private static Optional<List<Number>> bySeat(
      ReplyPart part, int seats, Predicate<JsonNode> fits) {
    JsonNode list = part.node();
    return list.isArray() && list.size() == seats && list.valueStream().allMatch(fits)
        ? Optional.of(list.valueStream().map(JsonNode::numberValue).toList())
        : Optional.empty();
  }

  /** The event as it is, unless the status places more than a winner. */
  static Event withPlacings(Event last, Status status) {
    if (status.ranks() == null) {
      return last;
    }
    ObjectNode open = last.open().deepCopy();
    open.putObject(Event.PLACINGS)
        .put("winner", status.winner())
        .<ObjectNode>set("ranks", Json.tree(status.ranks()))
        .set("scores", Json.tree(status.scores()));
    return new Event(last.kind(), last.seat(), open, last.secret(), last.line(), last.memo());
  }

  Status status(int turn, int active) {
    List<Integer> order = order();
    if (order == null) {
      return Status.over(turn, active, named);
    }
    List<Integer> best = best(order);
    Integer winner = named == null && best.size() == 1 ? best.get(0) : named;
    return Status.over(turn, active, winner, order, scores);
  }

  private @Nullable List<Integer> order() {
    return ranks == null && scores != null ? Ranks.ofScores(scores) : ranks;
  }

  /** Whoever is out is placed below these, whatever it had scored. */
  private List<Integer> best(List<Integer> order) {
    return seatsIn.stream()
        .filter(seat -> seatsIn.stream().noneMatch(other -> order.get(other) < order.get(seat)))
        .toList();
  }

  /** The ranks may break a tie of the scores, and without ranks the winner may. */
  void validate() {
    if (named != null && ranks != null && !best(ranks).equals(List.of(named))) {
      throw ContractViolation.malformed(
          "the winner is seat %s, but \"ranks\" %s do not put it first alone (1 is best)"
              .formatted(named, ranks));
    }
    if (scores == null) {
      return;
    }
    List<Integer> byScore = Ranks.ofScores(scores);
    if (named != null && !best(byScore).contains(named)) {
      throw ContractViolation.malformed(
          "the winner is seat %s, but \"scores\" %s put another above it (higher is better)"
              .formatted(named, scores));
    }
    for (int seat : seatsIn) {
      for (int other : seatsIn) {
        if (ranks != null
            && ranks.get(seat) < ranks.get(other)
            && byScore.get(seat) > byScore.get(other)) {
          throw ContractViolation.malformed(
              "\"ranks\" %s put seat %s above seat %s, but \"scores\" %s below it (higher is better)"
                  .formatted(ranks, seat, other, scores));
        }
      }
    }
  }
}
