package parlor.game.search;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.game.Input;

/** A move or a draw from a {@link SearchNode}, and how playouts through it have ended. */
final class SearchEdge {
  /** The worth of a move's general value, in playouts through this edge. */
  private static final double PRIOR_VISITS = 8;

  /** The most that the playouts which made this move only later may be worth. */
  private static final double LATER_VISITS = 20;

  /** A general value is an average over all positions, which understates it in any one. */
  private static final double PRIOR_SCALE = 2;

  final Input input;
  final int slot;

  /** Where it has led, once for each time that it was tried. Only chance makes them differ. */
  final List<SearchNode> outcomes = new ArrayList<>(1);

  int visits;

  /** The playouts that are on their way through it. */
  int pending;

  private double total;
  private int laterVisits;
  private double laterTotal;

  SearchEdge(Input input) {
    this.input = input;
    slot = input instanceof Input.Act act ? MoveValues.slotOf(act) : 0;
  }

  void add(double reward) {
    visits++;
    total += reward;
  }

  /** A playout from its node made this move at some point (RAVE). */
  void addLater(double reward) {
    laterVisits++;
    laterTotal += reward;
  }

  /** The mover's expected reward, given what that seat gets on average in this search. */
  double value(double usual, MoveValues values) {
    double prior = usual + PRIOR_SCALE * values.of(slot);
    double laterWeight = LATER_VISITS / (LATER_VISITS + laterVisits);
    return (total + PRIOR_VISITS * prior + laterWeight * laterTotal)
        / (visits + PRIOR_VISITS + laterWeight * laterVisits);
  }

  /** In a game without chance, that of its one outcome. */
  double @Nullable [] solution() {
    return outcomes.isEmpty() ? null : outcomes.get(0).solution;
  }
}
