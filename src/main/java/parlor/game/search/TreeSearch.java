package parlor.game.search;

import static java.util.Comparator.comparingDouble;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Viewer;

/**
 * A Monte Carlo tree search for one move, in which each seat plays for its own place. It goes a few
 * inputs at a time, so that its caller can stop it or share a simulator. For one thread at a time.
 */
public final class TreeSearch {
  /** So many inputs are tried at once, which keeps a program busy while its replies are read. */
  private static final int BATCH = 6;

  /** Playouts that stay within the tree try no input, and must not keep the caller waiting. */
  private static final int MAX_BEGUN_AT_ONCE = 32;

  /** A longer playout counts as a draw. */
  private static final int MAX_PLAYOUT_STEPS = 400;

  /** With chance, a move counts as a sure win once it has won so often, and never failed to. */
  private static final int SURE_WIN_TRIES = 32;

  private static final double EXPLORATION = 0.25;

  /** The lower, the more a playout prefers moves of a high general value. */
  private static final double TEMPERATURE = 0.04;

  /**
   * What a search is told of its game and its match.
   *
   * @param out the seats that have left
   * @param hasChance whether an input may have several outcomes
   * @param room takes the bytes of a new node, or says no. The tree then grows no more
   */
  public record Setting(
      int seats, List<Integer> out, boolean hasChance, MoveValues values, IntPredicate room) {}

  /** An input that is tried, and what is to be done with the node that it leads to. */
  private record Try(SearchNode from, SearchEdge edge, @Nullable Playout playout) {}

  /** One way from the root to the end of a match. */
  private static final class Playout {
    /** The nodes in the tree that it has left, and by which edges. */
    final List<Try> path = new ArrayList<>();

    /** The slots of all its moves, those beyond the tree too, and who made them. */
    final List<Integer> slots = new ArrayList<>();

    final List<Integer> movers = new ArrayList<>();
    boolean isInTree = true;
  }

  private final Setting setting;
  private final Random random;
  private final SearchNode root;
  private final Deque<Try> tries = new ArrayDeque<>();

  /** The tree's nodes. Ways that lead to the same position share one, and what it has learnt. */
  private final Map<SearchNode.Key, SearchNode> nodes = new HashMap<>();

  /** By seat, the sum of the rewards of all playouts. */
  private final double[] totals;

  private int begun;
  private int ended;
  private @Nullable SearchEdge win;

  /** One seat is asked in the position. */
  public TreeSearch(Position<?> position, Setting setting, long seed) {
    this.setting = setting;
    random = new Random(seed);
    totals = new double[setting.seats()];
    root = new SearchNode(position, setting.seats(), setting.out());
    Collections.shuffle(root.edges, random);
    tryAllFrom(root);
  }

  /** Tries a few more inputs. False once it has the answer, or has made so many playouts. */
  public boolean advance(Simulator simulator, int maxPlayouts) throws InterruptedException {
    int most = Math.min(maxPlayouts, begun + MAX_BEGUN_AT_ONCE);
    while (tries.size() < BATCH && begun < most && !isDecided()) {
      begun++;
      descend(new Playout(), root);
    }
    if (tries.isEmpty() || isDecided()) {
      return begun < maxPlayouts && !isDecided();
    }
    List<Try> batch = new ArrayList<>();
    while (batch.size() < BATCH && !tries.isEmpty()) {
      batch.add(tries.remove());
    }
    List<Simulator.Effect> effects =
        simulator.play(
            batch.stream()
                .map(one -> new Simulator.Attempt(one.from().position, one.edge().input))
                .toList());
    for (int at = 0; at < batch.size(); at++) {
      reach(batch.get(at), batch.get(at).from().after(effects.get(at)));
    }
    return true;
  }

  private boolean isDecided() {
    return win != null || root.solution != null || root.edges.size() == 1;
  }

  /** The best action so far. */
  public ObjectNode best() {
    SearchEdge best =
        win != null
            ? win
            : Collections.max(
                root.edges,
                comparingDouble((SearchEdge edge) -> value(root, edge))
                    .thenComparingInt(edge -> edge.visits));
    return ((Input.Act) best.input).action();
  }

  /** A known win is above all estimates, and a known loss below. */
  private double value(SearchNode node, SearchEdge edge) {
    double[] solution = setting.hasChance() ? null : edge.solution();
    return solution != null
        ? solution[node.mover]
        : Math.max(0.001, Math.min(0.999, edge.value(usual(node.mover), setting.values())));
  }

  private double usual(int seat) {
    return (totals[seat] + 1) / (ended + 2);
  }

  /** Finds each move that ends the match at once, which few playouts would miss. */
  private void tryAllFrom(SearchNode node) {
    for (SearchEdge edge : node.edges) {
      if (edge.outcomes.isEmpty()) {
        tries.addFirst(new Try(node, edge, null));
      }
    }
  }

  private void descend(Playout playout, SearchNode from) {
    SearchNode node = from;
    while (node.solution == null) {
      playout.isInTree &= node == root || node.visits > 0;
      if (playout.slots.size() >= MAX_PLAYOUT_STEPS) {
        double[] draw = new double[setting.seats()];
        Arrays.fill(draw, 0.5);
        end(playout, draw);
        return;
      }
      if (++node.visits == 2 && playout.path.size() == 1) {
        tryAllFrom(node);
      }
      SearchEdge edge = playout.isInTree ? select(node) : sample(node);
      Try step = new Try(node, edge, playout);
      playout.slots.add(edge.slot);
      playout.movers.add(node.mover);
      if (playout.isInTree) {
        edge.pending++;
        playout.path.add(step);
      }
      int known = edge.outcomes.size();
      if (known == 0 || (setting.hasChance() && known * known <= 4 * edge.visits)) {
        tries.add(step);
        return;
      }
      node = edge.outcomes.get(random.nextInt(known));
    }
    end(playout, node.solution);
  }

  private SearchEdge select(SearchNode node) {
    if (node.edges.size() == 1) {
      return node.edges.get(0);
    }
    double log = Math.log(node.visits);
    return Collections.max(
        node.edges,
        comparingDouble(
            edge ->
                !setting.hasChance() && edge.solution() != null
                    ? value(node, edge) - (edge.solution()[node.mover] == 0 ? 1 : 0)
                    : value(node, edge)
                        + EXPLORATION * Math.sqrt(log / (edge.visits + edge.pending + 1))));
  }

  /** Each edge is as likely as e to the power of its value over the temperature. */
  private SearchEdge sample(SearchNode node) {
    SearchEdge picked = node.edges.get(0);
    double sum = 0;
    for (SearchEdge edge : node.edges) {
      double weight = Math.exp(setting.values().of(edge.slot) / TEMPERATURE);
      sum += weight;
      picked = random.nextDouble() * sum < weight ? edge : picked;
    }
    return picked;
  }

  private void reach(Try tried, SearchNode reached) {
    Playout playout = tried.playout();
    SearchNode node = playout == null || playout.isInTree ? keep(tried, reached) : reached;
    if (playout != null) {
      descend(playout, node);
    } else if (tried.from() == root
        && (tried.edge().outcomes.stream().allMatch(outcome -> outcome.isWonBy(root.mover))
            && node.isWonBy(root.mover))) {
      if (!setting.hasChance() || tried.edge().outcomes.size() >= SURE_WIN_TRIES) {
        win = tried.edge();
      } else {
        tries.addFirst(tried);
      }
    }
  }

  /** Gives the tree's own node, if it has this one already. */
  private SearchNode keep(Try tried, SearchNode reached) {
    SearchNode known = nodes.get(reached.key());
    SearchNode node = known == null ? reached : known;
    boolean isWin = tried.from() == root && node.isWonBy(root.mover);
    if (known != null || setting.room().test(node.heapBytes()) || isWin) {
      if (known == null) {
        nodes.put(node.key(), node);
      }
      tried.edge().outcomes.add(node);
    }
    if (!setting.hasChance() && node.solution != null) {
      tried.from().solve();
    }
    return node;
  }

  private void end(Playout playout, double[] rewards) {
    BitSet later = new BitSet();
    for (int at = playout.slots.size() - 1; at >= 0; at--) {
      int mover = playout.movers.get(at);
      int slot = playout.slots.get(at);
      if (mover != Viewer.NO_SEAT && !later.get(slot)) {
        later.set(slot);
        setting.values().add(slot, rewards[mover] - usual(mover));
      }
      if (at < playout.path.size()) {
        update(playout.path.get(at), mover == Viewer.NO_SEAT ? 0 : rewards[mover], later);
      }
    }
    ended++;
    Arrays.setAll(totals, seat -> totals[seat] + rewards[seat]);
  }

  private void update(Try step, double reward, BitSet later) {
    step.edge().pending--;
    step.edge().add(reward);
    for (SearchEdge edge : step.from().edges) {
      if (edge != step.edge() && later.get(edge.slot)) {
        edge.addLater(reward);
      }
    }
    if (!setting.hasChance()) {
      step.from().solve();
    }
  }
}
