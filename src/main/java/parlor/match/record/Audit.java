package parlor.match.record;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import parlor.base.Hashes;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Position;
import parlor.game.Referee;
import parlor.game.Status;
import parlor.game.Verdict;
import parlor.match.Chain;
import parlor.match.Draws;
import parlor.match.Outcome;

/** Checks a record against nothing but itself and, if they are at hand, its game's rules. */
public final class Audit {
  /** The kind in which the built-in games show their dice. */
  private static final String DICE_ROLLED = "dice_rolled";

  /** For a whole record, since the thread that waits is one of few. */
  private static final int PROGRAM_SECONDS = 5;

  /** How much of a record could be checked. */
  public enum Depth {
    /** Every event was decided again. */
    RULES,
    /** The game's rules have changed since: the chain, the seed and each roll. */
    ROLLS,
    /** The game is unknown, and with it how dice are read: the chain, the seed and its draws. */
    SEED
  }

  private final MatchRecord record;
  private final byte[] seed;
  private final List<String> clientSeeds;

  private Audit(MatchRecord record) {
    this.record = record;
    seed = HexFormat.of().parseHex(requireNonNull(record.seed()));
    clientSeeds = requireNonNull(record.clientSeeds());
  }

  /**
   * Checks a record that has its seeds.
   *
   * @param game the present rules of its game, of whatever version
   */
  public static Depth check(MatchRecord record, Optional<Game<?>> game) throws Mismatch {
    return check(record, game, (event, after) -> {});
  }

  /** The same, and tells of each event that the rules decide again, with the position after it. */
  static Depth check(
      MatchRecord record, Optional<Game<?>> game, BiConsumer<Event, Position<?>> onEvent)
      throws Mismatch {
    if (!String.valueOf(record.seed()).matches("[0-9a-f]{64}")) {
      throw new Mismatch("the seed is not 64 hex digits");
    }
    Audit audit = new Audit(record);
    if (!Hashes.sha256(audit.seed).equals(record.commitment())) {
      throw new Mismatch("the seed is not the one to which the server committed");
    }
    Depth depth = Depth.SEED;
    Status end = null;
    if (game.isPresent() && game.get().info().version() == record.rulesVersion()) {
      depth = Depth.RULES;
      end = new Replay(record, game.get(), Position::decide, audit::dice, onEvent).run();
    } else if (game.isPresent()) {
      depth = Depth.ROLLS;
    }
    audit.checkSteps(depth);
    audit.checkChain();
    if (end == null) {
      RecordedPlacings.check(record);
    } else {
      RecordedPlacings.check(record, end);
    }
    return depth;
  }

  /** Has a game's program decide a record that has passed {@link #check}. It blocks. */
  static void replay(MatchRecord record, Referee program, BiConsumer<Event, Position<?>> onEvent)
      throws Mismatch {
    CompletableFuture<Verdict> late =
        new CompletableFuture<Verdict>().orTimeout(PROGRAM_SECONDS, SECONDS);
    Replay.Decider decider =
        (position, input, dice) -> {
          // The program serves live matches, so it is sent no action that it has not offered.
          if (input instanceof Input.Act act
              && position.options(act.seat()).noneMatch(act.action()::equals)) {
            throw new Mismatch("an action is not among the options");
          }
          try {
            return late.applyToEither(program.decide(position, input, dice), verdict -> verdict)
                .join();
          } catch (CompletionException failure) {
            throw new Mismatch("the game's program failed, or took too long");
          }
        };
    new Replay(record, program.game(), decider, new Audit(record)::dice, onEvent).run();
  }

  private Dice dice(long draw) {
    return Dice.committed(seed, clientSeeds, draw);
  }

  /** A server that could pick a step's draw could pick its dice, so each has one right number. */
  private void checkSteps(Depth depth) throws Mismatch {
    boolean rewound = record.undos() > 0 || record.restarts() > 0;
    long drawn = -1;
    int before = 0;
    for (MatchRecord.Step step : record.steps()) {
      if (step.events() < 1 || step.events() > record.events().size() - before) {
        throw Mismatch.atEvent(before + 1, "its step has events that the record lacks");
      }
      boolean right;
      if (step.input() instanceof Input.Draw) {
        right = step.draw() == drawn + 1 || (drawn < 0 && record.restarts() > 0);
        drawn = step.draw();
      } else {
        long usual = Draws.FIRST_OF_ACTS + before;
        right = step.draw() == usual || (rewound && step.draw() > usual);
      }
      if (!right) {
        throw Mismatch.atEvent(before + 1, "its dice are draw " + step.draw() + ", out of order");
      }
      if (depth == Depth.ROLLS) {
        checkRolls(step, before);
      }
      before += step.events();
    }
    if (before < record.events().size()) {
      throw Mismatch.atEvent(before + 1, "no step led to it");
    }
  }

  /** A step's rolls take its dice in order, though each may show them sorted. */
  private void checkRolls(MatchRecord.Step step, int before) throws Mismatch {
    Dice dice = dice(step.draw());
    for (int index = before; index < before + step.events(); index++) {
      JsonNode event = record.events().get(index);
      if (event.path("kind").asText().equals(DICE_ROLLED)) {
        List<Integer> shown = event.path("dice").valueStream().map(JsonNode::asInt).toList();
        List<Integer> due = Stream.generate(dice::die).limit(shown.size()).toList();
        if (!shown.equals(due) && !shown.equals(due.stream().sorted().toList())) {
          throw Mismatch.atEvent(index + 1, "it rolls " + shown + ", but the seed gives " + due);
        }
      }
    }
  }

  private void checkChain() throws Mismatch {
    String chain = Chain.of(record.events());
    if (!chain.equals(record.chain())) {
      throw new Mismatch("the chain differs: the events hash to " + chain);
    }
    if (!Outcome.headOf(chain).equals(record.head())) {
      throw new Mismatch("the head is not the beginning of the chain");
    }
    if (!record.result().equals(Outcome.resultOf(record.winner()))) {
      throw new Mismatch("the result does not fit the winner");
    }
  }
}
