package parlor.game.check;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import parlor.game.Input;
import parlor.game.Referee;

/** Plays seeded random matches of a game and holds every step to the contract. It blocks. */
public final class Checker {
  /** Once a fault is known, so many more matches look for a shorter way to one. */
  private static final int SHORTENING_MATCHES = 200;

  private static final int SHORTENING_STEPS = 20_000;

  /**
   * What a check found.
   *
   * @param steps the inputs that were played, in all matches
   */
  public record Report(
      int matches, long steps, Optional<Finding> fault, Optional<String> warning) {}

  /**
   * A violation, and how to get there.
   *
   * @param absent the seats that were out from the start, as after a restart
   * @param inputs from the start of the match; the last one is at fault
   * @param state the one that the last input met
   */
  public record Finding(
      ContractViolation violation,
      int seats,
      Set<Integer> absent,
      List<Input> inputs,
      JsonNode state) {}

  private Checker() {}

  /**
   * Checks a game through its referee, which should not retry: that would hide a failure.
   *
   * @param maxSteps a match that takes more inputs than this does not end
   */
  public static Report check(Referee referee, long seed, int matches, int maxSteps) {
    SplittableRandom seeds = new SplittableRandom(seed);
    ViewChecks views = new ViewChecks();
    Optional<String> warning = Optional.empty();
    long steps = 0;
    for (int match = 1; match <= matches; match++) {
      RandomMatch played = new RandomMatch(referee, views, seeds.split());
      Optional<Finding> fault = played.play(maxSteps);
      steps += played.steps();
      warning = warning.or(played::warning);
      if (fault.isPresent()) {
        return new Report(
            match, steps, Optional.of(shorten(fault.get(), referee, views, seeds)), warning);
      }
    }
    return new Report(matches, steps, Optional.empty(), warning);
  }

  private static Finding shorten(
      Finding first, Referee referee, ViewChecks views, SplittableRandom seeds) {
    Finding shortest = first;
    int steps = 0;
    boolean worthTrying = first.violation().kind() != ContractViolation.Kind.ENDLESS;
    for (int n = 0; worthTrying && n < SHORTENING_MATCHES && steps < SHORTENING_STEPS; n++) {
      RandomMatch played = new RandomMatch(referee, views, seeds.split());
      int length = shortest.inputs().size();
      shortest =
          played
              .play(length - 1)
              .filter(fault -> fault.violation().kind() == first.violation().kind())
              .filter(fault -> fault.inputs().size() < length)
              .orElse(shortest);
      steps += played.steps();
    }
    return shortest;
  }
}
