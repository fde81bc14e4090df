package parlor.tournament.pairing;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.matching.blossom.v5.KolmogorovWeightedPerfectMatching;
import org.jgrapht.alg.matching.blossom.v5.ObjectiveSense;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentSetup;

/**
 * Pairs one Swiss round of two seats as the perfect matching of the greatest weight. A pair loses
 * weight for, from the most to the least: having met, leaving one of the two three off an even
 * share of the sides, a gap in score, both being due the same side, and not being half their score
 * group apart. It takes a lighter matching where the heaviest would force a rematch in a later
 * round.
 */
final class Swiss {
  private static final int SCORE_GAP = 4;

  /** So many of the lowest boards are each tried another way, before a whole round is. */
  private static final int BOARDS_TO_VARY = 6;

  /** Those who are to be paired, best first. The graph's vertices are places in this list. */
  private final List<Standings.Row> field;

  /** By place: how many different scores stand above it. */
  private final int[] group;

  /** By group: how many have its score. */
  private final int[] groupSize;

  private final Meetings meetings;

  /** The field, and if that is odd one more. Whoever is matched with that one has the bye. */
  private final int vertices;

  /** Only those who have had no more byes than this may get one. */
  private final int fewestByes;

  private final SeatBalance sides;
  private final double lopsided;
  private final double repeat;

  private Swiss(Tournament tournament, List<Standings.Row> field) {
    this.field = field;
    vertices = field.size() + field.size() % 2;
    sides = new SeatBalance(tournament);
    group = new int[field.size()];
    for (int place = 1; place < group.length; place++) {
      group[place] =
          group[place - 1] + (field.get(place).halves() < field.get(place - 1).halves() ? 1 : 0);
    }
    groupSize = new int[field.size()];
    IntStream.of(group).forEach(own -> groupSize[own]++);
    meetings = new Meetings(tournament);
    fewestByes = field.stream().mapToInt(Standings.Row::byes).min().orElseThrow();
    lopsided = 2 * gapCost(0, group.length - 1) + 2;
    repeat = lopsided * (field.size() + 1);
  }

  /**
   * None, if too few are left, or if someone would have to take a second bye. But a late entrant
   * must not cost the others their rounds, so then byes go round again.
   */
  static List<Pairing> nextRound(Tournament tournament) {
    List<Standings.Row> field = Standings.stillIn(tournament);
    boolean noByeLeft =
        tournament.head().schedule() == null
            && field.size() % 2 == 1
            && field.stream().allMatch(row -> row.byes() > 0);
    int roundsLeft = tournament.plannedRounds() - tournament.rounds().size();
    return field.size() < 2 || noByeLeft
        ? List.of()
        : new Swiss(tournament, field).pair(roundsLeft);
  }

  private List<Pairing> pair(int roundsLeft) {
    int[] partners = lookAhead(heaviest(graph()), roundsLeft);
    return uppers(partners)
        .boxed()
        .sorted(Comparator.comparing(upper -> partners[upper] == field.size()))
        .map(upper -> pairing(upper, partners[upper]))
        .toList();
  }

  /** Of each pair, the one who stands higher. */
  private static IntStream uppers(int[] partners) {
    return IntStream.range(0, partners.length).filter(place -> place < partners[place]);
  }

  /** The matching to take, so that as many of the rounds as can be have no rematch. */
  private int[] lookAhead(int[] heaviest, int roundsLeft) {
    boolean[][] fresh = freshPairs();
    int choices = Arrays.stream(fresh).mapToInt(Swiss::count).min().orElseThrow();
    int rounds = Math.min(roundsLeft, choices);
    // By Dirac's theorem, a round can be paired while each may still meet half of the field.
    if (rounds < 2 || choices - rounds + 1 >= vertices / 2 || leaves(fresh, heaviest, rounds - 1)) {
      return heaviest;
    }
    List<int[]> schedule = longestSchedule(fresh, rounds);
    if (schedule.size() < 2) {
      return heaviest;
    }
    // Any round of the schedule leaves its others, but the next search must find them again.
    List<int[]> safe = schedule.stream().sorted(Comparator.comparingDouble(this::cost)).toList();
    return Stream.of(List.of(heaviest), variations(heaviest), safe)
        .flatMap(List::stream)
        .sorted(Comparator.comparingDouble(this::cost))
        .filter(partners -> leaves(fresh, partners, schedule.size() - 1))
        .findFirst()
        .orElse(safe.get(0));
  }

  private static int count(boolean[] marks) {
    return (int) IntStream.range(0, marks.length).filter(at -> marks[at]).count();
  }

  /** Those who have not met, or once all have, those who have met least often. */
  private boolean[][] freshPairs() {
    int fewest = Integer.MAX_VALUE;
    for (int upper = 0; upper < field.size(); upper++) {
      for (int lower = upper + 1; lower < field.size(); lower++) {
        fewest = Math.min(fewest, meetings(upper, lower));
      }
    }
    boolean[][] fresh = new boolean[vertices][vertices];
    for (int upper = 0; upper < field.size(); upper++) {
      for (int lower = upper + 1; lower < vertices; lower++) {
        fresh[upper][lower] =
            lower == field.size()
                ? field.get(upper).byes() == fewestByes
                : meetings(upper, lower) == fewest;
        fresh[lower][upper] = fresh[upper][lower];
      }
    }
    return fresh;
  }

  /** Whether this matching is fresh, and leaves so many more rounds that are. */
  private static boolean leaves(boolean[][] fresh, int[] partners, int rounds) {
    boolean[][] rest = new boolean[fresh.length][];
    for (int place = 0; place < fresh.length; place++) {
      if (!fresh[place][partners[place]]) {
        return false;
      }
      rest[place] = fresh[place].clone();
      rest[place][partners[place]] = false;
    }
    return RoundSearch.find(rest, rounds).isPresent();
  }

  /** It has fewer than the most only where entrants have left. */
  private static List<int[]> longestSchedule(boolean[][] fresh, int most) {
    List<int[]> longest = List.of();
    int tooMany = most + 1;
    for (int rounds = most; rounds > longest.size(); rounds = (longest.size() + tooMany) / 2) {
      Optional<List<int[]>> found = RoundSearch.find(fresh, rounds);
      longest = found.orElse(longest);
      tooMany = found.isPresent() ? tooMany : rounds;
    }
    return longest;
  }

  /** For each of a matching's lowest boards, the heaviest that avoids it. */
  private List<int[]> variations(int[] partners) {
    return uppers(partners)
        .skip(Math.max(0, vertices / 2 - BOARDS_TO_VARY))
        .mapToObj(
            upper -> {
              Graph<Integer, DefaultWeightedEdge> graph = graph();
              graph.setEdgeWeight(upper, partners[upper], -cost(upper, partners[upper]) - repeat);
              return heaviest(graph);
            })
        .toList();
  }

  /** As each place's partner. */
  private int[] heaviest(Graph<Integer, DefaultWeightedEdge> graph) {
    int[] partners = new int[vertices];
    for (DefaultWeightedEdge edge :
        new KolmogorovWeightedPerfectMatching<>(graph, ObjectiveSense.MAXIMIZE).getMatching()) {
      partners[graph.getEdgeSource(edge)] = graph.getEdgeTarget(edge);
      partners[graph.getEdgeTarget(edge)] = graph.getEdgeSource(edge);
    }
    return partners;
  }

  private Graph<Integer, DefaultWeightedEdge> graph() {
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    IntStream.range(0, vertices).forEach(graph::addVertex);
    for (int upper = 0; upper < field.size(); upper++) {
      for (int lower = upper + 1; lower < vertices; lower++) {
        if (lower < field.size() || field.get(upper).byes() == fewestByes) {
          graph.setEdgeWeight(graph.addEdge(upper, lower), -cost(upper, lower));
        }
      }
    }
    return graph;
  }

  private int meetings(int upper, int lower) {
    return meetings.between(field.get(upper).entrant(), field.get(lower).entrant());
  }

  private double cost(int[] partners) {
    return uppers(partners).mapToDouble(upper -> cost(upper, partners[upper])).sum();
  }

  private double cost(int upper, int lower) {
    if (lower == field.size()) {
      // Twice a pair's cost, so that the bye goes to a low score rather than mend a gap above.
      // A newcomer has the lowest score, but came to play and has earned no free points.
      return meetings.isNewcomer(field.get(upper).entrant())
          ? lopsided
          : 2 * gapCost(upper, field.size() - 1);
    }
    int one = field.get(upper).entrant();
    int other = field.get(lower).entrant();
    int clash = sides.clash(one, other);
    return meetings(upper, lower) * repeat
        + (clash > 1 ? lopsided : clash)
        + gapCost(upper, lower)
        + seedCost(upper, lower);
  }

  /** Under a half. It keeps a group's best apart, by pairing its upper half with its lower. */
  private double seedCost(int upper, int lower) {
    int ideal = group[upper] == group[lower] ? groupSize[group[upper]] / 2 : 1;
    return Math.abs(lower - upper - ideal) / (2.0 * TournamentSetup.MAX_ENTRANTS);
  }

  private double gapCost(int upper, int lower) {
    double gap = group[lower] - group[upper];
    return SCORE_GAP * gap * gap;
  }

  private Pairing pairing(int upper, int lower) {
    int one = field.get(upper).entrant();
    return lower == field.size() ? Pairing.bye(one) : sides.pair(one, field.get(lower).entrant());
  }
}
