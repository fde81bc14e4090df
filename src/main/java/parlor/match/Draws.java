package parlor.match;

import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import parlor.game.Dice;
import parlor.game.Input;

/** Which dice a match's rules are handed for each decision. */
public final class Draws {
  /** An act's dice are numbered from here, so that moves never change what the draws give. */
  public static final long FIRST_OF_ACTS = 1L << 32;

  private Draws() {}

  /** By seat: what it sent, or else what the header gives it. Under a script, only its number. */
  public static List<String> clientSeeds(Match match) {
    return IntStream.range(0, match.seats().size())
        .mapToObj(
            seat ->
                match.plan().script() == null
                    ? match.sentSeeds().getOrDefault(seat, match.header().defaultClientSeed(seat))
                    : Header.numberedSeed(seat))
        .toList();
  }

  /** A seat's first seed counts, unless the dice are in use by then. */
  public static boolean takesSeed(Match match, int seat) {
    return match.version() == 0
        && match.plan().script() == null
        && !match.sentSeeds().containsKey(seat);
  }

  /** The number of the draw for this input, if it comes next. */
  public static long next(Match match, Input input) {
    return input instanceof Input.Draw ? match.draws() : FIRST_OF_ACTS + match.version();
  }

  public static Dice dice(Match match, long draw) {
    // Most acts read no dice, so nothing is worked out until one does.
    return new Dice(
        block ->
            Dice.committed(HexFormat.of().parseHex(match.header().seed()), clientSeeds(match), draw)
                .block(block));
  }
}
