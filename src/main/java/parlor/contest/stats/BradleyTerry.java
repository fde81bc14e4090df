package parlor.contest.stats;

import java.util.ArrayList;
import java.util.List;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.DecompositionSolver;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import parlor.game.Placings;

/**
 * Ratings for a whole field, from the one set of strengths under which its results are most likely.
 * A draw counts as half a win, which makes the intervals a little too wide where many games are
 * drawn.
 */
public final class BradleyTerry {
  private static final double ELO_PER_UNIT = 400 / Math.log(10);
  private static final double SIGMAS_AT_95 = 1.96;
  private static final int MAX_STEPS = 200;
  private static final double PRECISION = 1e-10;

  /** Two players by their numbers, and what the first scored in their games. */
  public record Meeting(int first, int second, double points, double games) {
    /** From games with so many seats, whose results between pairs are not independent. */
    public static Meeting at(int seats, int first, int second, double points, double conceded) {
      double weight = Placings.pairWeight(seats);
      return new Meeting(first, second, weight * points, weight * (points + conceded));
    }
  }

  /** Elo against the field's mean, and half the width of its 95% interval. */
  public record Estimate(double elo, double margin) {}

  private final List<Meeting> meetings;
  private RealVector strengths;
  private RealVector slope;
  private RealMatrix information;

  private BradleyTerry(int players, List<Meeting> meetings) {
    this.meetings = meetings;
    strengths = new ArrayRealVector(players);
    slope = new ArrayRealVector(players);
    information = MatrixUtils.createRealMatrix(players, players);
  }

  /** By player. */
  public static List<Estimate> of(int players, List<Meeting> meetings) {
    BradleyTerry fit = new BradleyTerry(players, meetings);
    double moved = 1;
    for (int step = 0; step < MAX_STEPS && moved > PRECISION; step++) {
      moved = fit.improve();
    }
    return fit.estimates();
  }

  /** One of Newton's steps, shortened since a long one can overshoot. */
  private double improve() {
    int players = strengths.getDimension();
    slope = new ArrayRealVector(players);
    information = MatrixUtils.createRealMatrix(players, players);
    for (int player = 0; player < players; player++) {
      // One imagined draw with a player of strength zero keeps a perfect score's rating finite.
      double expected = logistic(strengths.getEntry(player));
      slope.addToEntry(player, 0.5 - expected);
      information.addToEntry(player, player, expected * (1 - expected));
    }
    meetings.forEach(this::add);
    RealVector step = solver().solve(slope);
    strengths = strengths.add(step.mapDivide(Math.max(1, step.getLInfNorm())));
    return step.getLInfNorm();
  }

  private void add(Meeting meeting) {
    int first = meeting.first();
    int second = meeting.second();
    double expected = logistic(strengths.getEntry(first) - strengths.getEntry(second));
    double surprise = meeting.points() - meeting.games() * expected;
    double weight = meeting.games() * expected * (1 - expected);
    slope.addToEntry(first, surprise);
    slope.addToEntry(second, -surprise);
    information.addToEntry(first, first, weight);
    information.addToEntry(second, second, weight);
    information.addToEntry(first, second, -weight);
    information.addToEntry(second, first, -weight);
  }

  private DecompositionSolver solver() {
    return new CholeskyDecomposition(information).getSolver();
  }

  private List<Estimate> estimates() {
    int players = strengths.getDimension();
    RealMatrix covariance = solver().getInverse();
    RealVector mean = new ArrayRealVector(players, 1.0 / players);
    List<Estimate> estimates = new ArrayList<>();
    for (int player = 0; player < players; player++) {
      RealVector lead = mean.mapMultiply(-1);
      lead.addToEntry(player, 1);
      double deviation = Math.sqrt(lead.dotProduct(covariance.operate(lead)));
      estimates.add(
          new Estimate(
              ELO_PER_UNIT * lead.dotProduct(strengths), ELO_PER_UNIT * SIGMAS_AT_95 * deviation));
    }
    return estimates;
  }

  private static double logistic(double lead) {
    return 1 / (1 + Math.exp(-lead));
  }
}
