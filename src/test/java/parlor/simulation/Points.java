package parlor.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.tournament.Format;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/**
 * One entrant's points by the rules in docs/tournaments.md. The tournament says only which matches
 * were played, and their logs say how they went.
 */
final class Points {
  private double points;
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
          tally.points += complete ? unplayed(disk, tournament, round, pairing, entrant) : 0;
        }
      }
    }
    return tally.lostOnTime && !tally.acted ? 0 : tally.points;
  }

  private void addPlayed(Disk disk, Pairing pairing, int entrant) {
    for (int number = 0; number < pairing.results().size(); number++) {
      MatchResult result = pairing.results().get(number);
      if (!result.isWalkover()) {
        // The sides alternate.
        add(disk.matches.get(result.match()), (number + pairing.sideOf(entrant)) % 2);
      }
    }
  }

  private void add(Match match, int seat) {
    Outcome end = match.outcome().orElseThrow();
    if (end.winner() != null) {
      points += end.winner() == seat ? 1 : 0;
    } else if (end.reason() == Reason.NORMAL) {
      points += 0.5;
    }
    acted |= Disk.hasActed(match, seat);
    lostOnTime |= end.reason() == Reason.TIMEOUT && end.left().contains(seat);
  }

  private static long unplayed(
      Disk disk, Tournament tournament, int round, Pairing pairing, int entrant) {
    if (pairing.isBye()) {
      return tournament.setup().format() == Format.SWISS ? tournament.setup().gamesPerPairing() : 0;
    }
    int opponent = pairing.opponentsOf(entrant).get(0);
    long won =
        pairing.results().stream()
            .filter(
                result -> result.isWalkover() && result.side(pairing.sideOf(entrant)).rank() == 1)
            .count();
    Audit.check(
        won == 0
            || disk.results.tournaments.get(tournament.id()).stream()
                .filter(version -> version.rounds().size() >= round)
                .anyMatch(
                    version ->
                        version.entrants().size() > opponent
                            && !version.entrants().get(opponent).isIn()),
        "a walkover is against someone who had gone");
    return won;
  }
}
