package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.game.Placings;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.tournament.Format;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentSetup;

/**
 * One entrant's points by the rules in docs/tournaments.md. The tournament says only which matches
 * were played, and their logs say how they went.
 */
final class Points {
  private double points;
  private int matches;
  private int byes;
  private boolean acted;
  private boolean lostOnTime;

  static void check(Disk disk, Tournament tournament, JsonNode standings) {
    Map<String, Double> shown = new HashMap<>();
    standings.forEach(row -> shown.put(row.path("player").asText(), row.path("points").asDouble()));
    Map<String, Double> earned = new HashMap<>();
    for (int entrant = 0; entrant < tournament.entrants().size(); entrant++) {
      earned.put(tournament.entrants().get(entrant).name(), of(disk, tournament, entrant));
    }
    Audit.same(shown, earned, "the standings' points are those of the records");
  }

  private static double of(Disk disk, Tournament tournament, int entrant) {
    Points tally = new Points();
    List<List<Pairing>> rounds = tournament.rounds();
    for (int round = 0; round < rounds.size(); round++) {
      boolean complete = round < rounds.size() - 1 || tournament.isRoundComplete();
      for (Pairing pairing : rounds.get(round)) {
        if (pairing.has(entrant)) {
          tally.addPlayed(disk, pairing, entrant);
          if (complete) {
            tally.addUnplayed(disk, tournament, round, pairing, entrant);
          }
        }
      }
    }
    return tally.lostOnTime && !tally.acted ? 0 : tally.points + tally.forByes(tournament.setup());
  }

  private double forByes(TournamentSetup setup) {
    double each =
        setup.seats() == 2 ? 1 : matches == 0 ? (setup.seats() - 1) / 2.0 : points / matches;
    return setup.format() == Format.SWISS
        ? Math.round(2 * each * byes * setup.gamesPerPairing()) / 2.0
        : 0;
  }

  private void addPlayed(Disk disk, Pairing pairing, int entrant) {
    for (int number = 0; number < pairing.results().size(); number++) {
      MatchResult result = pairing.results().get(number);
      if (!result.isWalkover()) {
        int seat = pairing.seats(number).indexOf(entrant);
        add(disk.matches.get(result.match()), seat, pairing.entrants().size());
      }
    }
  }

  /** The seat is -1 for one who had gone before it, and is below all who played. */
  private void add(Match match, int seat, int entrants) {
    Outcome end = match.outcome().orElseThrow();
    int seats = match.seats().size();
    if (end.reason() != Reason.ABORTED && end.left().size() < seats) {
      matches++;
      points += seat < 0 ? 0 : Placings.points(end.ranks(), seat) + entrants - seats;
    }
    if (seat >= 0) {
      acted |= Disk.hasActed(match, seat);
      lostOnTime |= match.conductOf(seat).timeouts() > 0;
    }
  }

  private void addUnplayed(
      Disk disk, Tournament tournament, int round, Pairing pairing, int entrant) {
    byes += pairing.isBye() ? 1 : 0;
    for (MatchResult result : pairing.results()) {
      if (result.isWalkover() && result.counts()) {
        List<Integer> gone =
            pairing.entrants().stream()
                .filter(one -> result.side(pairing.sideOf(one)).rank() != 1)
                .toList();
        Audit.check(
            pairing.entrants().size() - gone.size() < tournament.setup().fewestSeats()
                && gone.stream().allMatch(one -> hadGone(disk, tournament, round, one)),
            "a walkover is for too few to play, and against those who had gone");
        matches++;
        points += gone.contains(entrant) ? 0 : (pairing.entrants().size() - 1 + gone.size()) / 2.0;
      }
    }
  }

  private static boolean hadGone(Disk disk, Tournament tournament, int round, int entrant) {
    return disk.results.tournaments.get(tournament.id()).stream()
        .filter(version -> version.rounds().size() >= round && version.entrants().size() > entrant)
        .anyMatch(version -> !version.entrants().get(entrant).isIn());
  }
}
