package parlor.table;

import java.util.HexFormat;
import parlor.game.Dice;
import parlor.game.Input;

/** Which dice a match's rules are handed for each decision. */
public final class Draws {
  /** An act's dice are numbered from here, so that moves never change what the draws give. */
  public static final long FIRST_OF_ACTS = 1L << 32;

  private Draws() {}

  /** The number of the draw for this input, if it comes next. */
  static long next(Match match, Input input) {
    return input instanceof Input.Draw ? match.draws() : FIRST_OF_ACTS + match.version();
  }

  static Dice dice(Match match, long draw) {
    // Most acts read no dice, so nothing is worked out until one does.
    return new Dice(
        block ->
            Dice.committed(
                    HexFormat.of().parseHex(match.header().seed()), match.clientSeeds(), draw)
                .block(block));
  }
}
