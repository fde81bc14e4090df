package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.tournament.Format;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentSetup;

/** Pairs everyone with everyone, those who have gone too: all get the same walkovers. */
public final class RoundRobin {
  private RoundRobin() {}

  /**
   * The tables of a whole round robin, round by round, each as its entrants by seat. Everyone meets
   * everyone and plays at equally many, and meetings and seats are as even as could be found.
   *
   * @param entrants at least as many as the seats
   */
  public static List<List<List<Integer>>> draw(int entrants, int seats) {
    if (seats > 2) {
      return drawOn(entrants, seats, List.of());
    }
    return IntStream.range(0, entrants - 1 + entrants % 2)
        .mapToObj(round -> tables(List.of(round(entrants, round))))
        .toList();
  }

  /** The rounds that complete such a draw of three or more seats, after these tables. */
  public static List<List<List<Integer>>> drawOn(
      int entrants, int seats, List<List<Integer>> past) {
    return TableDraw.of(
        entrants, seats, TournamentSetup.tablesToMeetAll(entrants, seats), true, past);
  }

  private static List<List<Integer>> tables(List<List<Pairing>> rounds) {
    return rounds.stream()
        .flatMap(List::stream)
        .filter(pairing -> !pairing.isBye())
        .map(Pairing::entrants)
        .toList();
  }

  /**
   * One that has just been started, with its draw if it needs one. It may be refused as too long.
   */
  public static Tournament drawnIfDue(Tournament tournament) {
    TournamentSetup setup = tournament.setup();
    return setup.format() == Format.ROUND_ROBIN && !setup.isInPairs() && tournament.draw().isEmpty()
        ? replanned(tournament)
        : tournament;
  }

  /** With the rounds after the latest planned anew for its present entrants, or a refusal. */
  static Tournament replanned(Tournament tournament) {
    int paired = tournament.rounds().size();
    int entrants = tournament.entrants().size();
    Tournament planned =
        tournament.setup().isInPairs()
            ? tournament.with(
                new Tournament.Schedule(paired, paired + remaining(tournament, paired).size()))
            : tournament.withDraw(
                TableDraw.of(
                    entrants,
                    tournament.setup().seats(),
                    tournament.setup().tablesForEach(entrants),
                    tournament.setup().askedRounds() == null,
                    tables(tournament.rounds())));
    if (planned.plannedRounds() > TournamentSetup.MAX_ROUNDS) {
      throw new Refusal(
          Code.CONFLICT,
          "For %s to meet everyone would take %s rounds in all, and a tournament has at most %s."
              .formatted(
                  paired == 0 ? "everyone" : "a newcomer",
                  planned.plannedRounds(),
                  TournamentSetup.MAX_ROUNDS));
    }
    planned.setup().requireRoomFor(entrants, planned.matches());
    return planned;
  }

  static List<Pairing> nextRound(Tournament tournament) {
    int paired = tournament.rounds().size();
    Tournament.Schedule schedule = tournament.head().schedule();
    if (schedule == null) {
      return round(tournament.entrants().size(), paired);
    }
    if (!tournament.setup().isInPairs()) {
      return withByes(tournament.draw().get(paired - schedule.paired()), tournament);
    }
    int[] partners = remaining(tournament, schedule.paired()).get(paired - schedule.paired());
    SeatBalance sides = new SeatBalance(tournament);
    return uppers(partners).mapToObj(upper -> sides.pair(upper, partners[upper])).toList();
  }

  private static List<Pairing> withByes(List<List<Integer>> tables, Tournament tournament) {
    Set<Integer> playing = tables.stream().flatMap(List::stream).collect(Collectors.toSet());
    return Stream.concat(
            tables.stream().map(table -> Pairing.of(table, 1)),
            IntStream.range(0, tournament.entrants().size())
                .filter(entrant -> !playing.contains(entrant))
                .mapToObj(Pairing::bye))
        .toList();
  }

  /**
   * The rounds for all who did not meet in the first so many, as every entrant's partner. The
   * fullest come first, so that most are done early. They are found anew for each round and not
   * stored, so another order here would break the tournaments that run across an upgrade.
   */
  private static List<int[]> remaining(Tournament tournament, int paired) {
    int entrants = tournament.entrants().size();
    boolean[][] toMeet = new boolean[entrants][entrants];
    Meetings meetings = new Meetings(entrants, tournament.rounds().subList(0, paired));
    for (int one = 0; one < entrants; one++) {
      for (int other = 0; other < entrants; other++) {
        toMeet[one][other] = one != other && meetings.between(one, other) == 0;
      }
    }
    return EdgeColouring.of(toMeet).stream()
        .filter(partners -> uppers(partners).findAny().isPresent())
        .sorted(Comparator.comparingLong(partners -> -uppers(partners).count()))
        .toList();
  }

  private static IntStream uppers(int[] partners) {
    return IntStream.range(0, partners.length).filter(entrant -> entrant < partners[entrant]);
  }

  /** By the circle method: the two numbers of every pair have the same sum. Rounds count from 0. */
  public static List<Pairing> round(int entrants, int round) {
    int circle = entrants % 2 == 1 ? entrants : entrants - 1;
    List<Pairing> pairings = new ArrayList<>();
    for (int step = 1; step <= circle / 2; step++) {
      int ahead = (round + step) % circle;
      int behind = (round - step + circle) % circle;
      // Each entrant takes each step once ahead and once behind, so their sides even out.
      pairings.add(step % 2 == 1 ? Pairing.of(ahead, behind) : Pairing.of(behind, ahead));
    }
    if (circle == entrants) {
      pairings.add(Pairing.bye(round));
    } else {
      pairings.add(round % 2 == 0 ? Pairing.of(round, circle) : Pairing.of(circle, round));
    }
    return List.copyOf(pairings);
  }
}
