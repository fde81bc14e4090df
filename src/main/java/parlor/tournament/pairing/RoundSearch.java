package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * Looks for rounds that each pair everyone and share no pair: an edge colouring by perfect
 * matchings. Deciding that is NP-hard, so it is a local search with Kempe chains, which may give up
 * where there is an answer. It always gives the same answer to the same question, so what it found
 * for one round it finds again in the next, and nothing need be stored.
 */
final class RoundSearch {
  private static final int UNPAIRED = -1;

  /** For each vertex and round, it may take this many steps that bring it no nearer. */
  private static final int PATIENCE = 200;

  private record Gap(int round, int vertex) {}

  private final boolean[][] unused;

  /** By round, then by vertex. */
  private final int[][] partners;

  /** Every gap is here, beside some that have been filled since. */
  private final List<Gap> gaps = new ArrayList<>();

  private final Random random = new Random(0);
  private int missing;

  private RoundSearch(boolean[][] allowed, int rounds) {
    unused = Arrays.stream(allowed).map(boolean[]::clone).toArray(boolean[][]::new);
    partners = new int[rounds][allowed.length];
    for (int round = 0; round < rounds; round++) {
      for (int vertex = 0; vertex < allowed.length; vertex++) {
        vacate(round, vertex);
      }
    }
  }

  /**
   * Each round as every vertex's partner.
   *
   * @param allowed symmetric, and with at least {@code rounds} pairs for each vertex
   */
  static Optional<List<int[]>> find(boolean[][] allowed, int rounds) {
    RoundSearch search = new RoundSearch(allowed, rounds);
    return search.fill() ? Optional.of(List.of(search.partners)) : Optional.empty();
  }

  private boolean fill() {
    int fewest = missing;
    int stalled = 0;
    while (missing > 0 && stalled++ < PATIENCE * (unused.length + partners.length)) {
      Gap gap = anyGap();
      step(gap.round(), gap.vertex());
      if (missing < fewest) {
        fewest = missing;
        stalled = 0;
      }
    }
    return missing == 0;
  }

  private Gap anyGap() {
    while (true) {
      int at = random.nextInt(gaps.size());
      Gap gap = gaps.get(at);
      if (partners[gap.round()][gap.vertex()] == UNPAIRED) {
        return gap;
      }
      gaps.set(at, gaps.get(gaps.size() - 1));
      gaps.remove(gaps.size() - 1);
    }
  }

  /** Fills this gap, or moves it. No step adds to the gaps. */
  private void step(int round, int vertex) {
    int other = anyUnusedPartner(vertex);
    if (partners[round][other] != UNPAIRED) {
      makeRoom(round, other);
    }
    if (partners[round][vertex] != UNPAIRED) {
      // The chain closed an odd cycle, so the two have only traded their gaps.
      swapChain(other, round, random.nextInt(partners.length));
    } else if (partners[round][other] == UNPAIRED) {
      pair(round, vertex, other);
    } else if (random.nextBoolean()) {
      part(round, other);
      pair(round, vertex, other);
    } else {
      swapChain(vertex, round, random.nextInt(partners.length));
    }
  }

  private void makeRoom(int round, int vertex) {
    int start = random.nextInt(partners.length);
    for (int offset = 0; offset < partners.length; offset++) {
      int free = (start + offset) % partners.length;
      if (partners[free][vertex] == UNPAIRED) {
        swapChain(vertex, free, round);
        return;
      }
    }
  }

  private int anyUnusedPartner(int vertex) {
    int other = random.nextInt(unused.length);
    while (!unused[vertex][other]) {
      other = (other + 1) % unused.length;
    }
    return other;
  }

  /** Swaps two rounds along the path that alternates between them from a vertex with a gap. */
  private void swapChain(int start, int free, int taken) {
    if (partners[taken][start] == UNPAIRED) {
      return;
    }
    int round = taken;
    for (int vertex = start; vertex != UNPAIRED; round = free + taken - round) {
      int next = partners[round][vertex];
      int held = partners[free][vertex];
      partners[free][vertex] = partners[taken][vertex];
      partners[taken][vertex] = held;
      if (next == UNPAIRED) {
        gaps.add(new Gap(free + taken - round, vertex));
      }
      vertex = next;
    }
    gaps.add(new Gap(taken, start));
  }

  private void pair(int round, int one, int other) {
    partners[round][one] = other;
    partners[round][other] = one;
    unused[one][other] = false;
    unused[other][one] = false;
    missing -= 2;
  }

  private void part(int round, int one) {
    int other = partners[round][one];
    unused[one][other] = true;
    unused[other][one] = true;
    vacate(round, one);
    vacate(round, other);
  }

  private void vacate(int round, int vertex) {
    partners[round][vertex] = UNPAIRED;
    gaps.add(new Gap(round, vertex));
    missing++;
  }
}
