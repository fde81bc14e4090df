package parlor.game.check;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import parlor.base.Json;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Referee;
import parlor.game.Status;
import parlor.game.Verdict;

/** One random match under the checker. It asks of the rules only what a table could. */
final class RandomMatch {
  private static final int MAX_OPTIONS_READ = 1_000;
  private static final int LEAVES_ONE_IN = 40;
  private static final List<Reason> LEAVING =
      List.of(Reason.FORFEIT, Reason.TIMEOUT, Reason.DISCONNECT);
  private static final List<JsonNode> JUNK =
      Json.object("{\"junk\": [null, true, 4.5, -1, 0, 99999999999, \"\", \"?\", [], [0], {}]}")
          .path("junk")
          .valueStream()
          .toList();

  private final Referee referee;
  private final ViewChecks views;
  private final GameInfo info;
  private final RandomGenerator random;
  private final int seats;
  private final Set<Integer> out = new TreeSet<>();
  private final List<Input> inputs = new ArrayList<>();
  private final List<ObjectNode> played = new ArrayList<>();

  /** Dice for the step in hand; each try within the step gets the same. */
  private long draw;

  private Optional<String> warning = Optional.empty();
  private JsonNode state = NullNode.getInstance();

  RandomMatch(Referee referee, ViewChecks views, RandomGenerator random) {
    this.views = views;
    this.referee = referee;
    this.info = referee.game().info();
    this.random = random;
    this.seats = random.nextInt(info.minSeats(), info.maxSeats() + 1);
  }

  /** About how the match ended. */
  Optional<String> warning() {
    return warning;
  }

  int steps() {
    return inputs.size();
  }

  Optional<Checker.Finding> play(int maxSteps) {
    // A restarted match begins without those who had left.
    boolean restarted = seats > info.minSeats() && random.nextInt(4) == 0;
    Set<Integer> absent = restarted ? Set.of(random.nextInt(seats)) : Set.of();
    out.addAll(absent);
    try {
      Position<?> position = Position.initial(referee.game(), seats, absent);
      check(position, out);
      while (position.status().need() != Status.Need.NOTHING && seats - out.size() > 1) {
        if (steps() >= maxSteps) {
          throw new ContractViolation(
              ContractViolation.Kind.ENDLESS, "it still goes on after " + steps() + " inputs");
        }
        position = step(position);
      }
      warning = position.warning();
      return Optional.empty();
    } catch (RuntimeException | StackOverflowError failure) {
      return Optional.of(
          new Checker.Finding(
              ContractViolation.of(failure), seats, absent, List.copyOf(inputs), state));
    }
  }

  private Position<?> step(Position<?> position) {
    draw = random.nextLong();
    Input input = choose(position);
    inputs.add(input);
    state = Json.tree(position.state());
    Verdict verdict = decide(position, input);
    List<Event> events = accepted(input, verdict);
    requireSame(verdict, decide(position, input), ContractViolation.Kind.ANSWER_DIFFERS, "");
    if (input instanceof Input.Act act) {
      tryAnotherOption(position, act);
      tryMistake(position, act, verdict);
      played.add(act.action());
    }
    return after(position, input, events, out);
  }

  /** Adds those who go out to {@code gone}. */
  private Position<?> after(
      Position<?> position, Input input, List<Event> events, Set<Integer> gone) {
    Position<?> next = position;
    for (Event event : OutputChecks.stored(input, events, seats)) {
      next = next.apply(event);
      if (event.kind().equals(Event.PLAYER_LEFT) && !gone.add(requireNonNull(event.seat()))) {
        throw ContractViolation.malformed("seat " + event.seat() + " leaves twice");
      }
    }
    if (seats - gone.size() > 1) {
      check(next, gone);
    }
    return next;
  }

  private void check(Position<?> position, Set<Integer> gone) {
    OutputChecks.checkPosition(position, seats, gone);
    views.check(position, seats, gone);
  }

  private Input choose(Position<?> position) {
    int spare = seats - out.size() - 2;
    if (spare > 0 && random.nextInt(LEAVES_ONE_IN) == 0) {
      List<Integer> in = IntStream.range(0, seats).filter(s -> !out.contains(s)).boxed().toList();
      Stream<Integer> leaving =
          Stream.of(any(in), any(in)).limit(Math.min(spare, 1 + random.nextInt(2)));
      return new Input.Left(leaving.distinct().sorted().toList(), any(LEAVING));
    }
    Status status = position.status();
    return status.need() == Status.Need.CHANCE
        ? new Input.Draw()
        : anyOption(position, any(status.asks()).seat());
  }

  private Input.Act anyOption(Position<?> position, int seat) {
    List<ObjectNode> options = position.options(seat).limit(MAX_OPTIONS_READ).toList();
    if (options.isEmpty()) {
      throw ContractViolation.malformed("seat " + seat + " is asked but has no options");
    }
    ObjectNode option = any(options);
    OutputChecks.checkOption(position.game(), option);
    return new Input.Act(seat, option);
  }

  /** If the choice is a secret, the others get equal views after both. */
  private void tryAnotherOption(Position<?> position, Input.Act chosen) {
    Input.Act other = anyOption(position, chosen.seat());
    blame(other);
    after(position, other, accepted(other, decide(position, other)), new TreeSet<>(out));
    blame(chosen);
  }

  /** The rules may accept it, since they need not list every legal action. */
  private void tryMistake(Position<?> position, Input.Act chosen, Verdict before) {
    Input.Act mistake = new Input.Act(chosen.seat(), mistake(chosen.action()));
    blame(mistake);
    if (decide(position, mistake) instanceof Verdict.Refused refused) {
      OutputChecks.checkRefusal(refused);
      ContractViolation.Kind kind = ContractViolation.Kind.REFUSAL_CHANGES_STATE;
      requireSame(state, Json.tree(position.state()), kind, "");
      requireSame(before, decide(position, chosen), kind, "the answer to " + chosen.action() + " ");
    }
    blame(chosen);
  }

  /** An action that was legal earlier, or one with a field that is missing or wrong. */
  private ObjectNode mistake(ObjectNode legal) {
    if (!played.isEmpty() && random.nextInt(3) == 0) {
      return any(played);
    }
    ObjectNode action = (random.nextBoolean() ? legal : any(info.actions()).example()).deepCopy();
    List<String> fields =
        info.action(action.path("type").asText()).orElseThrow().fields().stream().sorted().toList();
    if (fields.isEmpty()) {
      return action;
    }
    return random.nextInt(JUNK.size()) == 0
        ? action.without(any(fields))
        : action.set(any(fields), any(JUNK));
  }

  /** Makes this the input that a fault would be reported at. */
  private void blame(Input input) {
    inputs.set(inputs.size() - 1, input);
  }

  private Verdict decide(Position<?> position, Input input) {
    return referee.decide(position, input, Dice.committed(new byte[1], List.of(), draw)).join();
  }

  private static List<Event> accepted(Input input, Verdict verdict) {
    if (verdict instanceof Verdict.Refused refused) {
      throw input instanceof Input.Act
          ? new ContractViolation(ContractViolation.Kind.OPTION_REFUSED, refused.message())
          : ContractViolation.malformed("only an action may be refused");
    }
    return ((Verdict.Accepted) verdict).events();
  }

  private static void requireSame(
      Object first, Object second, ContractViolation.Kind kind, String subject) {
    if (!first.equals(second)) {
      throw new ContractViolation(
          kind, subject + OutputChecks.difference("", Json.tree(first), Json.tree(second)));
    }
  }

  private <T> T any(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }
}
