package parlor.simulation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.tournament.Fixture;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** Holds the stored tournaments against the matches that were opened and finished for them. */
final class TournamentAudit {
  private static final String COUNTS_ONCE = "a match counts once in its tournament";

  private final Disk disk;
  private final Audit audit;
  private final Set<Fixture> opened = new HashSet<>();

  /** By tournament: how many matches were over when the order to end it early was given. */
  private final Map<String, Long> endedAfter = new HashMap<>();

  TournamentAudit(Disk disk, Audit audit) {
    this.disk = disk;
    this.audit = audit;
  }

  void ending(String id) {
    endedAfter.put(id, disk.finished().count());
  }

  void notEnding(String id) {
    endedAfter.remove(id);
  }

  /** A match has just become durable. */
  void opened(Match match) {
    if (match.plan().kind() != Plan.Kind.TOURNAMENT) {
      return;
    }
    Fixture fixture = Fixture.of(match.plan());
    Audit.check(opened.add(fixture), "no fixture opens two matches");
    Tournament tournament = disk.results.tournament(fixture.tournament());
    Audit.check(
        tournament != null && tournament.rounds().size() == fixture.round(),
        "the round of a match is durable");
    Audit.same(tournament.state(), Tournament.State.RUNNING, "a match opens by a durable state");
    Pairing pairing = tournament.round().get(fixture.board());
    List<Integer> sides = new ArrayList<>(pairing.entrants());
    sides.removeIf(side -> !tournament.entrants().get(side).isIn());
    Collections.rotate(sides, -fixture.match());
    audit.count("matches of " + sides.size() + " out of " + pairing.entrants().size());
    Audit.same(
        match.seats(),
        sides.stream().map(side -> tournament.entrants().get(side).player()).toList(),
        "a match seats those of its pairing who are in, in rotation");
    for (Match other : disk.matches.values()) {
      if (other.id() != match.id() && other.isLive() && share(match, other)) {
        Audit.check(wasHeld(other), "nobody plays two tournament matches at once");
        audit.count("matches beside a held one");
      }
    }
  }

  /** Whether both are tournament matches of one player. A house bot plays any number. */
  static boolean share(Match one, Match other) {
    return one.plan().kind() == Plan.Kind.TOURNAMENT
        && other.plan().kind() == Plan.Kind.TOURNAMENT
        && !Collections.disjoint(players(one), players(other));
  }

  private static List<String> players(Match match) {
    return IntStream.range(0, match.seats().size())
        .filter(seat -> !match.out().containsKey(seat))
        .mapToObj(match.seats()::get)
        .filter(seat -> !seat.isHouse())
        .map(Player::id)
        .toList();
  }

  /** A match whose clocks an outage has stopped keeps nobody from another tournament. */
  private boolean wasHeld(Match match) {
    return disk.results.tournaments.get(Fixture.of(match.plan()).tournament()).stream()
        .anyMatch(
            version ->
                version.head().held() && version.head().since() >= match.header().openedAt());
  }

  /** For the end of a run, when every result has had the time to count. */
  void check() {
    List<Match> finished = disk.finished().toList();
    for (Tournament tournament : disk.results.tournaments()) {
      Map<Fixture, Long> counted = counted(tournament);
      long lastDue = endedAfter.getOrDefault(tournament.id(), Long.MAX_VALUE);
      for (int place = 0; place < finished.size(); place++) {
        Match match = finished.get(place);
        if (tournament.owns(match.plan())) {
          Long countedAs = counted.remove(Fixture.of(match.plan()));
          if (countedAs != null || place < lastDue) {
            Audit.same(countedAs, match.id(), COUNTS_ONCE);
          }
          audit.count(countedAs == null ? "matches cut off by an early end" : "counted matches");
        }
      }
      Audit.same(counted, Map.of(), COUNTS_ONCE);
      count(tournament);
    }
  }

  private Map<Fixture, Long> counted(Tournament tournament) {
    Map<Fixture, Long> counted = new HashMap<>();
    for (int round = 0; round < tournament.rounds().size(); round++) {
      List<Pairing> pairings = tournament.rounds().get(round);
      for (int board = 0; board < pairings.size(); board++) {
        List<MatchResult> results = pairings.get(board).results();
        for (int number = 0; number < results.size(); number++) {
          if (results.get(number).isWalkover()) {
            audit.count("walkovers");
          } else {
            counted.put(
                new Fixture(tournament.id(), round + 1, board, number),
                results.get(number).match());
          }
        }
      }
    }
    return counted;
  }

  private void count(Tournament tournament) {
    if (tournament.state() == Tournament.State.FINISHED && tournament.isPlayedOut()) {
      audit.count("played out: " + tournament.setup().format().word());
    }
    if (!tournament.rounds().isEmpty()) {
      tournament.entrants().forEach(entrant -> audit.count("entrants: " + entrant.player().kind()));
    }
  }
}
