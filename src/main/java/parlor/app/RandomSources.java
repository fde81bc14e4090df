package parlor.app;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import parlor.base.Tokens;

/** The server's share of the chance in a match. Like time it is handed in, for tests to seed. */
public record RandomSources(Supplier<String> diceSeeds, Supplier<RandomGenerator> houseChoices) {
  public static final RandomSources REAL =
      new RandomSources(() -> Tokens.randomHex(32), ThreadLocalRandom::current);
}
