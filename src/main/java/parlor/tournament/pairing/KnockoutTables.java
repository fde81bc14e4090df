package parlor.tournament.pairing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.KnockoutRound;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;

/**
 * Draws a knockout's round for three or more seats. It is seeded anew from those who are still in:
 * by their places at their last tables, and then by their seeds.
 */
final class KnockoutTables {
  private KnockoutTables() {}

  static List<Pairing> nextRound(Tournament tournament) {
    Map<Integer, Integer> ahead = new HashMap<>();
    tournament
        .round()
        .forEach(last -> last.entrants().forEach(one -> ahead.put(one, last.ahead(one))));
    List<Integer> survivors =
        tournament
            .survivors()
            .sorted()
            .boxed()
            .sorted(Comparator.comparingInt(entrant -> ahead.getOrDefault(entrant, 0)))
            .toList();
    if (survivors.size() < 2) {
      return survivors.stream().map(Pairing::bye).toList();
    }
    List<Integer> field = withLuckyLosers(survivors, tournament);
    KnockoutRound round = KnockoutRound.of(field.size(), tournament.setup());
    int[] byes = new int[tournament.entrants().size()];
    tournament.rounds().stream()
        .flatMap(List::stream)
        .filter(Pairing::isBye)
        .forEach(bye -> byes[bye.entrants().get(0)]++);
    List<Integer> resting =
        field.stream()
            .sorted(Comparator.comparingInt(entrant -> byes[entrant]))
            .limit(field.size() - round.seated())
            .toList();
    SeatBalance seats = new SeatBalance(tournament);
    return Stream.concat(
            deal(field.stream().filter(one -> !resting.contains(one)).toList(), round.tables())
                .stream()
                .map(table -> seats.seat(table, round.places())),
            resting.stream().map(Pairing::bye))
        .toList();
  }

  /** If too few are left for the game, the best of those who were knocked out make up the final. */
  private static List<Integer> withLuckyLosers(List<Integer> survivors, Tournament tournament) {
    if (!needsLuckyLosers(tournament)) {
      return survivors;
    }
    return Stream.concat(
            survivors.stream(), Standings.stillIn(tournament).stream().map(Standings.Row::entrant))
        .distinct()
        .limit(tournament.setup().fewestSeats())
        .toList();
  }

  private static boolean needsLuckyLosers(Tournament tournament) {
    int fewest = tournament.setup().fewestSeats();
    long survivors = tournament.survivors().count();
    return survivors >= 2
        && survivors < fewest
        && tournament.entrants().stream().filter(Entrant::isIn).count() >= fewest;
  }

  /** Whether its final has no result yet, and must be drawn again to be played. */
  static boolean finalLacksPlayers(Tournament tournament) {
    return tournament.setup().format() == Format.KNOCKOUT
        && tournament.round().size() == 1
        && tournament.round().get(0).results().isEmpty()
        && needsLuckyLosers(tournament);
  }

  /** To and fro, so that the tables are equally strong. The top seeds' are the smaller ones. */
  private static List<List<Integer>> deal(List<Integer> bestFirst, int count) {
    List<List<Integer>> tables =
        Stream.<List<Integer>>generate(ArrayList::new).limit(count).toList();
    for (int place = 0; place < bestFirst.size(); place++) {
      int pass = place / count;
      boolean back = pass % 2 == 1 || (pass + 1) * count > bestFirst.size();
      tables.get(back ? count - 1 - place % count : place % count).add(bestFirst.get(place));
    }
    return tables;
  }

  /** Those who have gone take no places, so its rounds follow from who is left after the latest. */
  static Tournament withRoundsPlanned(Tournament tournament) {
    int paired = tournament.rounds().size();
    int goingOn = tournament.round().stream().mapToInt(Pairing::places).sum();
    return tournament.with(
        new Tournament.Schedule(paired, paired + KnockoutRound.count(goingOn, tournament.setup())));
  }
}
