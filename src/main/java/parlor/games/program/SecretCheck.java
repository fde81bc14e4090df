package parlor.games.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.base.Time;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Status;
import parlor.game.search.Simulator;

/**
 * Looks for the secrets that no single reply shows, by sending a request again with other chance or
 * another move. It throws {@link Secrets.Found}. Thread-safe.
 */
final class SecretCheck {
  /** A hidden toss of a coin gets past so many tries once in 65,536 times. */
  static final int THOROUGH = 16;

  private static final int MAX_OTHER_MOVES = 32;

  /** A move that is not listed may be another spelling of any that is. */
  private static final int MAX_SPELLINGS = 400;

  private static final int PROBE_MATCHES = 6;
  private static final int PROBE_STEPS = 150;
  private static final Duration PROBE_LIMIT = Duration.ofMillis(700);

  /** A slow program or a busy machine should still get to the end of one match. */
  private static final Duration FIRST_MATCH_LIMIT = Duration.ofSeconds(3);

  private final boolean hidesNothing;
  private volatile boolean hasChance;

  /** Chance is no secret in a game that says that it {@code hidesNothing}. */
  SecretCheck(boolean hidesNothing) {
    this.hidesNothing = hidesNothing;
  }

  boolean hidesNothing() {
    return hidesNothing;
  }

  /** Whether a reply has depended on {@code random} so far. */
  boolean hasChance() {
    return hasChance;
  }

  /** Plays a few random matches, for a short while at most. */
  void probe(Game<?> game, SearchProcess process, Time time) throws InterruptedException {
    GameInfo info = game.info();
    Random random = new Random(1);
    long began = time.now();
    int steps = 0;
    for (int match = 0; match < PROBE_MATCHES; match++) {
      int seats = match % 2 == 0 ? info.minSeats() : info.maxSeats();
      long end = began + (match == 0 ? FIRST_MATCH_LIMIT : PROBE_LIMIT).toMillis();
      Position<?> position = Position.initial(game, seats, Set.of());
      for (Status status = position.status();
          status.need() != Status.Need.NOTHING;
          status = position.status()) {
        Input input = anyInput(position, status, random);
        int tries = input instanceof Input.Draw && !hasChance && match == 0 ? THOROUGH : 2;
        position = position.after(check(process, position, input, tries));
        if (++steps >= PROBE_STEPS || time.now() >= end) {
          return;
        }
      }
    }
  }

  private static Input anyInput(Position<?> position, Status status, Random random) {
    if (status.asks().isEmpty()) {
      return new Input.Draw();
    }
    int seat = status.asks().get(0).seat();
    List<ObjectNode> options = position.options(seat).toList();
    return new Input.Act(seat, options.get(random.nextInt(options.size())));
  }

  /** Tries an input so many times, each with new chance, and gives the events of the first. */
  List<Event> check(SearchProcess process, Position<?> position, Input input, int tries)
      throws InterruptedException {
    List<Dice> dice = Stream.generate(process::newDice).limit(tries).toList();
    List<List<Event>> replies =
        process.decide(Collections.nCopies(tries, new Simulator.Attempt(position, input)), dice);
    List<Event> first = replies.get(0);
    if (!replies.stream().allMatch(first::equals)) {
      requireOpenChance(first, dice.get(0));
      hasChance = true;
    }
    if (input instanceof Input.Act act && first.stream().noneMatch(event -> tells(event, act))) {
      requireToldApart(process, position, act, first, dice.get(0));
    }
    return first;
  }

  private void requireOpenChance(List<Event> events, Dice dice) {
    if (!hidesNothing) {
      throw new Secrets.Found(
          "its replies depend on \"random\", and \"describe\" does not say \"hides_nothing\": true");
    }
    if (stateOf(events).toString().contains(HexFormat.of().formatHex(dice.block(0), 0, 4))) {
      throw new Secrets.Found("its state keeps \"random\", which tells the chance to come");
    }
  }

  private static boolean tells(Event event, Input.Act act) {
    return act.action().equals(event.open().path(Event.ACTION));
  }

  /**
   * For a move that no event tells. Moves that lead to different states must not look the same, and
   * only listed ones can be compared.
   */
  private static void requireToldApart(
      SearchProcess process, Position<?> position, Input.Act act, List<Event> events, Dice dice)
      throws InterruptedException {
    boolean isListed = position.options(act.seat()).anyMatch(act.action()::equals);
    List<Simulator.Attempt> others =
        position
            .options(act.seat())
            .limit(isListed ? MAX_OTHER_MOVES : MAX_SPELLINGS)
            .map(action -> new Simulator.Attempt(position, new Input.Act(act.seat(), action)))
            .toList();
    Map<JsonNode, JsonNode> states = new HashMap<>(Map.of(shown(events), stateOf(events)));
    boolean differs = false;
    for (List<Event> other : process.decide(others, Collections.nCopies(others.size(), dice))) {
      JsonNode known = states.putIfAbsent(shown(other), stateOf(other));
      differs |= known != null && !known.equals(stateOf(other));
      isListed |= stateOf(other).equals(stateOf(events));
    }
    if (differs || !isListed) {
      throw new Secrets.Found("its state holds a move that no event or view shows");
    }
  }

  private static JsonNode shown(List<Event> events) {
    JsonNode all = Json.tree(events).deepCopy();
    ((ObjectNode) all.path(events.size() - 1).path("memo")).remove("state");
    return all;
  }

  static JsonNode stateOf(List<Event> events) {
    return Secrets.memoOf(events).path("state");
  }
}
