package parlor.games.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Ranks;
import parlor.game.Status;
import parlor.games.ReplyPart;

/**
 * How a program's status ends its match. A status may have fields of the program's own, so {@code
 * ranks} and {@code scores} count only as a list with a number for each seat, and never against its
 * {@code winner}.
 */
final class Ending {
  private final List<Integer> seatsIn;
  private final @Nullable Integer named;
  private final @Nullable List<Integer> ranks;
  private final @Nullable List<Number> scores;
  private final List<String> ignored = new ArrayList<>();

  Ending(Checkpoint checkpoint, ReplyPart status) {
    int seats = checkpoint.seats();
    seatsIn = IntStream.range(0, seats).filter(s -> !checkpoint.out().contains(s)).boxed().toList();
    named = status.find("winner").map(checkpoint::seat).orElse(null);
    ranks =
        bySeat(status, "ranks", seats, JsonNode::isInt)
            .map(list -> list.stream().map(Number::intValue).toList())
            .filter(this::putsWinnerFirst)
            .orElse(null);
    scores =
        bySeat(status, "scores", seats, n -> n.isNumber() && Double.isFinite(n.doubleValue()))
            .filter(list -> ranks != null || givesWinnerMost(list))
            .orElse(null);
  }

  private Optional<List<Number>> bySeat(
      ReplyPart status, String field, int seats, Predicate<JsonNode> fits) {
    JsonNode list = status.get(field).node();
    if (list.isArray() && list.size() == seats && list.valueStream().allMatch(fits)) {
      return Optional.of(list.valueStream().map(JsonNode::numberValue).toList());
    }
    if (status.find(field).isPresent()) {
      ignored.add(
          "\"%s\" are ignored: they are not a list with a number for each seat".formatted(field));
    }
    return Optional.empty();
  }

  private boolean putsWinnerFirst(List<Integer> given) {
    boolean fits = named == null || best(given).equals(List.of(named));
    if (!fits) {
      ignored.add(
          "\"ranks\" %s are ignored: the winner, seat %s, is not first alone (1 is best)"
              .formatted(given, named));
    }
    return fits;
  }

  private boolean givesWinnerMost(List<Number> given) {
    boolean fits = named == null || best(Ranks.ofScores(given)).contains(named);
    if (!fits) {
      ignored.add(
          "\"scores\" %s are ignored: another has more than the winner, seat %s. If less is better, give \"ranks\" too"
              .formatted(given, named));
    }
    return fits;
  }

  /** Why something that the program gave does not count. */
  Optional<String> warning() {
    return ignored.stream().findFirst();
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
}
