package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Spreads a graph's edges over colours so that no vertex has a colour twice, by the fans and paths
 * of Misra and Gries. It takes as many colours as the greatest degree if at most two vertices have
 * that degree, and never over one more. The same graph always gets the same answer.
 */
final class EdgeColouring {
  static final int NONE = -1;

  /** By vertex, then by colour: the other end of that edge. */
  private final int[][] partners;

  private int colours;

  private EdgeColouring(int vertices, int greatestDegree) {
    colours = greatestDegree;
    partners = new int[vertices][greatestDegree + 1];
    Arrays.stream(partners).forEach(row -> Arrays.fill(row, NONE));
  }

  /** Each colour as every vertex's partner, or {@link #NONE}. {@code edges} is symmetric. */
  static List<int[]> of(boolean[][] edges) {
    int[] degree =
        Arrays.stream(edges)
            .mapToInt(row -> (int) IntStream.range(0, row.length).filter(at -> row[at]).count())
            .toArray();
    // The busiest come last, when the others in their fans still have a colour to spare.
    List<Integer> order =
        IntStream.range(0, edges.length)
            .boxed()
            .sorted(Comparator.comparingInt(vertex -> degree[vertex]))
            .toList();
    EdgeColouring colouring = new EdgeColouring(edges.length, IntStream.of(degree).max().orElse(0));
    for (int later = 0; later < order.size(); later++) {
      for (int other : order.subList(0, later)) {
        if (edges[order.get(later)][other]) {
          colouring.add(order.get(later), other);
        }
      }
    }
    return IntStream.range(0, colouring.colours)
        .mapToObj(
            colour -> Arrays.stream(colouring.partners).mapToInt(row -> row[colour]).toArray())
        .toList();
  }

  private void add(int centre, int other) {
    for (int colour = 0; colour < colours; colour++) {
      if (isFree(centre, colour) && isFree(other, colour)) {
        join(centre, other, colour);
        return;
      }
    }
    // Each vertex of the fan is joined to the centre by a colour that the one before it lacks.
    List<Integer> fan = new ArrayList<>(List.of(other));
    int wanted = freeColour(other);
    while (!isFree(centre, wanted) && !fan.contains(partners[centre][wanted])) {
      fan.add(partners[centre][wanted]);
      wanted = freeColour(partners[centre][wanted]);
    }
    swapAlongPath(centre, wanted, freeColour(centre));
    for (int at = 0; !isFree(fan.get(at), wanted); at++) {
      int colour = colourOf(centre, fan.get(at + 1));
      partners[fan.get(at + 1)][colour] = NONE;
      join(centre, fan.get(at), colour);
      other = fan.get(at + 1);
    }
    join(centre, other, wanted);
  }

  private boolean isFree(int vertex, int colour) {
    return partners[vertex][colour] == NONE;
  }

  /** It opens the one spare colour if the vertex has all others. */
  private int freeColour(int vertex) {
    int colour = colourOf(vertex, NONE);
    colours = Math.max(colours, colour + 1);
    return colour;
  }

  private int colourOf(int vertex, int partner) {
    int colour = 0;
    while (partners[vertex][colour] != partner) {
      colour++;
    }
    return colour;
  }

  private void join(int one, int other, int colour) {
    partners[one][colour] = other;
    partners[other][colour] = one;
  }

  /** Frees {@code taken} at the start of the path that alternates between the two colours. */
  private void swapAlongPath(int start, int taken, int free) {
    if (isFree(start, taken)) {
      return;
    }
    int colour = taken;
    for (int vertex = start; vertex != NONE; colour = taken + free - colour) {
      int next = partners[vertex][colour];
      int held = partners[vertex][taken];
      partners[vertex][taken] = partners[vertex][free];
      partners[vertex][free] = held;
      vertex = next;
    }
  }
}
