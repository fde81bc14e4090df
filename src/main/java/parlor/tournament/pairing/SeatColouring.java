package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Seats full tables so that no entrant has a seat again before they have had all others. An
 * entrant's tables are cut into cycles of one for each seat. Tables and cycles form a bipartite
 * graph, whose edges can be coloured with the seats by König's theorem.
 */
final class SeatColouring {
  /** A table, or an entrant's cycle. */
  private static final class Vertex {
    final int entrant;

    /** By seat: the other end of that edge. */
    final Map<Integer, Vertex> edges = new HashMap<>();

    Vertex(int entrant) {
      this.entrant = entrant;
    }

    int freeSeat() {
      int seat = 0;
      while (edges.containsKey(seat)) {
        seat++;
      }
      return seat;
    }
  }

  private final int seats;

  /** By entrant: their latest. */
  private final Map<Integer, Vertex> cycles = new HashMap<>();

  private SeatColouring(int seats) {
    this.seats = seats;
  }

  /** The same rounds of the same tables, each in the order of its seats. */
  static List<List<List<Integer>>> of(List<List<List<Integer>>> rounds, int seats) {
    SeatColouring colouring = new SeatColouring(seats);
    List<List<Vertex>> tables = new ArrayList<>();
    rounds.forEach(round -> tables.add(round.stream().map(colouring::add).toList()));
    return tables.stream().map(round -> round.stream().map(colouring::bySeat).toList()).toList();
  }

  private Vertex add(List<Integer> entrants) {
    Vertex table = new Vertex(-1);
    for (int entrant : entrants) {
      Vertex cycle =
          cycles.compute(
              entrant,
              (same, last) ->
                  last == null || last.edges.size() == seats ? new Vertex(entrant) : last);
      int seat = table.freeSeat();
      if (cycle.edges.containsKey(seat)) {
        swapAlongPath(cycle, seat, cycle.freeSeat());
      }
      table.edges.put(seat, cycle);
      cycle.edges.put(seat, table);
    }
    return table;
  }

  /** Frees {@code taken} at the start of the path that alternates between the two seats. */
  private static void swapAlongPath(Vertex start, int taken, int free) {
    Vertex vertex = start;
    for (int seat = taken; vertex != null; seat = taken + free - seat) {
      Vertex next = vertex.edges.remove(seat);
      Vertex previous = vertex.edges.remove(taken + free - seat);
      if (next != null) {
        vertex.edges.put(taken + free - seat, next);
      }
      if (previous != null) {
        vertex.edges.put(seat, previous);
      }
      vertex = next;
    }
  }

  private List<Integer> bySeat(Vertex table) {
    Integer[] entrants = new Integer[seats];
    table.edges.forEach((seat, cycle) -> entrants[seat] = cycle.entrant);
    return List.of(entrants);
  }
}
