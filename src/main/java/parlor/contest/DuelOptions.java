package parlor.contest;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a duel is to play.
 *
 * @param sides A and B: each a house bot's name, or a command
 * @param pairs how many to play; under a test, the most
 * @param opening how many random actions open a game, if not as many as the game itself says
 */
public record DuelOptions(
    String game,
    List<String> sides,
    int pairs,
    @Nullable Sprt sprt,
    int concurrency,
    Duration turnLimit,
    Duration startLimit,
    long seed,
    @Nullable Integer opening,
    @Nullable Path recordFile) {

  /** The most games that the bot API lets a bot play at once. */
  public static final int MAX_CONCURRENCY = 32;
}
