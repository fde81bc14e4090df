package parlor.contest;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.contest.server.ContestFailure;
import parlor.contest.stats.Sprt;
import parlor.game.GameInfo;
import parlor.tournament.Fixture;
import parlor.tournament.TournamentSetup;
import parlor.tournament.pairing.RoundRobin;

/** Says who plays whom in a contest, at tables of how many, and how often. */
final class Matchups {
  private final ContestOptions options;
  private final int seats;

  /** Refuses what cannot be played. */
  Matchups(ContestOptions options, GameInfo game, String kind) {
    this.options = options;
    if (kind.equals(Contest.DUEL) && game.minSeats() > 2) {
      throw new ContestFailure(
          "%s needs at least %s players, and a duel's games have two. Rank its bots with parlor league."
              .formatted(game.title(), game.minSeats()));
    }
    seats = options.seats() == null ? game.minSeats() : options.seats();
    game.requireSeats(seats);
    int bots = options.sides().size();
    if (bots < seats) {
      throw new ContestFailure(
          "A table of %s needs at least %s players, and there are %s bots. Add house bots, such as house/random."
              .formatted(game.title(), seats, bots));
    }
    if (seats > 2 && (options.gauntlet() || options.sprt() != null)) {
      throw new ContestFailure(
          (options.gauntlet() ? "--gauntlet" : "--sprt")
              + " compares two bots at a time, so it needs games of two.");
    }
    if (seats > 2 && bots > TournamentSetup.MAX_ENTRANTS) {
      throw new ContestFailure(
          "A league at tables of %s has at most %s bots, not %s."
              .formatted(seats, TournamentSetup.MAX_ENTRANTS, bots));
    }
  }

  int seats() {
    return seats;
  }

  /** At each table, where every bot takes every seat equally often. */
  int gamesEach() {
    int asked = options.games() == null ? seats : options.games();
    return (asked + seats - 1) / seats * seats;
  }

  /** None if too few of its bots can play. */
  List<Matchup> of(Field field) {
    List<Contestant> bots = field.contestants();
    if (bots.size() < seats) {
      return List.of();
    }
    if (seats == 2) {
      return pairs(bots).map(this::ofPair).toList();
    }
    Map<Integer, Contestant> byNumber =
        bots.stream().collect(Collectors.toMap(Contestant::number, bot -> bot));
    return field.draw().tables().stream()
        .map(
            table ->
                new Matchup(
                    table.bots().stream().map(bot -> requireNonNull(byNumber.get(bot))).toList(),
                    new Fixture(Matchup.CONTEST, table.id(), 0, 0),
                    gamesEach(),
                    null))
        .toList();
  }

  private Stream<List<Contestant>> pairs(List<Contestant> bots) {
    if (!options.gauntlet()) {
      return RoundRobin.draw(bots.size(), 2).stream()
          .flatMap(List::stream)
          .map(table -> table.stream().sorted().map(bots::get).toList());
    }
    return bots.get(0).side().equals(options.sides().get(0))
        ? bots.stream().skip(1).map(other -> List.of(bots.get(0), other))
        : Stream.empty();
  }

  /**
   * A test asks after the lead of the first. The fixture follows from the two bots' numbers alone,
   * so it stays when others come or go.
   */
  private Matchup ofPair(List<Contestant> pair) {
    List<Contestant> sides =
        pair.stream().sorted(Comparator.comparingInt(Contestant::number)).toList();
    Sprt sprt = options.sprt();
    return new Matchup(
        sides,
        new Fixture(Matchup.CONTEST, sides.get(1).number(), sides.get(0).number(), 0),
        gamesEach(),
        sprt == null ? null : new Matchup.Test(sprt, sides.indexOf(pair.get(0))));
  }
}
