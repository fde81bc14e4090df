package parlor.contest.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import parlor.contest.Contest;
import parlor.contest.Contestant;
import parlor.contest.Matchup;
import parlor.contest.stats.BradleyTerry;

/** A league's bots in the order of their ratings, and what each scored against each. */
final class LeagueTable {
  /** Ratings that differ by less are those of equal results. */
  private static final double SAME_ELO = 1e-4;

  /** Equal results share a rank, so that no name or place on the command line decides anything. */
  record Place(int rank, Contestant bot, BradleyTerry.Estimate rating) {}

  private final List<Place> places = new ArrayList<>();
  private final Map<List<Contestant>, Double> points = new HashMap<>();

  LeagueTable(Contest league) {
    List<Contestant> bots = league.contestants();
    List<BradleyTerry.Meeting> meetings = new ArrayList<>();
    for (Matchup matchup : league.matchups()) {
      List<Contestant> sides = matchup.sides();
      for (int side = 0; side < sides.size() && matchup.games() > 0; side++) {
        for (int other = side + 1; other < sides.size(); other++) {
          Contestant first = sides.get(side);
          Contestant second = sides.get(other);
          // A game that all lost, or that was aborted, has no points, and so says nothing.
          double scored = matchup.points(side, other);
          double conceded = matchup.points(other, side);
          meetings.add(
              BradleyTerry.Meeting.at(
                  sides.size(), bots.indexOf(first), bots.indexOf(second), scored, conceded));
          points.merge(List.of(first, second), scored, Double::sum);
          points.merge(List.of(second, first), conceded, Double::sum);
        }
      }
    }
    List<BradleyTerry.Estimate> ratings = BradleyTerry.of(bots.size(), meetings);
    for (int at = 0; at < bots.size(); at++) {
      double elo = ratings.get(at).elo();
      long better = ratings.stream().filter(other -> other.elo() > elo + SAME_ELO).count();
      places.add(new Place((int) better + 1, bots.get(at), ratings.get(at)));
    }
    places.sort(Comparator.comparingInt(Place::rank));
  }

  List<Place> places() {
    return places;
  }

  /** Empty if they have not met. */
  Optional<Double> points(Place own, Place against) {
    return Optional.ofNullable(points.get(List.of(own.bot(), against.bot())));
  }
}
