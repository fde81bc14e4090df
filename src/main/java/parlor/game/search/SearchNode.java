package parlor.game.search;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Input;
import parlor.game.Placings;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Status;
import parlor.game.Viewer;

/** A position that a search has reached, and the ways on from it. */
final class SearchNode {
  /** Of a program that lists more options, only the first are looked at. */
  private static final int MAX_EDGES = 5_000;

  /** About what a byte of JSON takes on the heap as a tree, with the edges made from it. */
  private static final int HEAP_PER_JSON_BYTE = 20;

  /** All that decides how a match can end from here. */
  record Key(Position<?> position, List<Integer> out) {}

  final Position<?> position;

  /** The seat that is asked, or {@link Viewer#NO_SEAT} where chance is drawn and at the end. */
  final int mover;

  final List<SearchEdge> edges = new ArrayList<>();
  private final int seats;

  /** The seats that are out, in the order of their going. */
  private final List<Integer> out;

  int visits;

  /** Each seat's reward with best play from here, once that is known for certain. */
  double @Nullable [] solution;

  SearchNode(Position<?> position, int seats, List<Integer> out) {
    this.position = position;
    this.seats = seats;
    this.out = out;
    Status status = position.status();
    mover = status.asks().isEmpty() ? Viewer.NO_SEAT : status.asks().get(0).seat();
    switch (status.need()) {
      case NOTHING -> solution = rewards(status);
      case CHANCE -> edges.add(new SearchEdge(new Input.Draw()));
      case ACTION ->
          position
              .options(mover)
              .limit(MAX_EDGES)
              .forEach(action -> edges.add(new SearchEdge(new Input.Act(mover, action))));
    }
  }

  Key key() {
    return new Key(position, out);
  }

  SearchNode after(Simulator.Effect effect) {
    Stream<Integer> gone =
        effect.events().stream()
            .filter(event -> event.kind().equals(Event.PLAYER_LEFT))
            .map(Event::seat);
    return new SearchNode(effect.position(), seats, Stream.concat(out.stream(), gone).toList());
  }

  /** For each seat, the share of its opponents placed below it. A tie counts half. */
  private double[] rewards(Status end) {
    Placings placings = Placings.of(seats);
    for (int seat : out) {
      placings = placings.without(List.of(seat));
    }
    List<Integer> ranks = placings.ranksAtEnd(end.winner(), Reason.NORMAL, List.of(), end.ranks());
    return IntStream.range(0, seats)
        .mapToDouble(seat -> Placings.points(ranks, seat) / (seats - 1))
        .toArray();
  }

  boolean isWonBy(int seat) {
    return solution != null && solution[seat] == 1;
  }

  /** In a game without chance: it is solved once a move wins, or all moves are solved. */
  void solve() {
    if (mover == Viewer.NO_SEAT) {
      solution = edges.get(0).solution();
      return;
    }
    double[] best = null;
    boolean all = true;
    for (SearchEdge edge : edges) {
      double[] known = edge.solution();
      all &= known != null;
      if (known != null && (best == null || known[mover] > best[mover])) {
        best = known;
      }
    }
    if (best != null && (all || best[mover] == 1)) {
      solution = best;
    }
  }

  int heapBytes() {
    return HEAP_PER_JSON_BYTE * Json.bytes(position.state()).length;
  }
}
