package parlor.game;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Where a game's decisions are made: in this process, or in a program that answers later. */
public interface Referee extends AutoCloseable {
  /** What a failure of the rules costs. */
  enum OnFailure {
    /** The request is tried once more; if it fails again, its match restarts alone. */
    RESUME,
    /** Every live match of the game restarts. */
    RESTART
  }

  /** Plays as {@code house/strong} by trying the rules out, away from any match. Thread-safe. */
  interface Searcher {
    String BOT = "strong";

    /** An input of a match, and what followed from it. */
    record PastStep(Input input, List<Event> events) {}

    /**
     * A move that is wanted.
     *
     * @param past the steps from {@code start} to {@code position}. Getting them may take a while
     * @param thinkTime how long to search, which takes longer while other searches run
     * @param limit when the answer is due, whatever it is worth by then
     */
    record Task(
        Position<?> start,
        Supplier<List<PastStep>> past,
        Position<?> position,
        int seat,
        long seed,
        Duration thinkTime,
        int maxPlayouts,
        Duration limit) {}

    /** Why it does not play this game, if it does not. A match may bring the cause to light. */
    Optional<String> whyNotOffered();

    /** Never blocks. Gives one of the seat's options in time, at worst a random one. */
    CompletableFuture<ObjectNode> choose(Task task);
  }

  Game<?> game();

  /** For a game that has no strong bot of its own. */
  default Optional<Searcher> searcher() {
    return Optional.empty();
  }

  /** Whether the rules are read again when their files change, as they are for their author. */
  default boolean reloads() {
    return false;
  }

  /** What keeps rules that reload from working, with the program's own words. */
  default Optional<String> error() {
    return Optional.empty();
  }

  /** Never blocks. The future fails if the rules did, and the match must then begin again. */
  CompletableFuture<Verdict> decide(Position<?> position, Input input, Dice dice);

  /**
   * Counts the failures that restart every match of the game. It rises before the requests in
   * flight fail, so that a match restarts once for each.
   */
  int generation();

  /** Sets who is told, on any thread, after the generation has risen or the error changed. */
  void onChange(Runnable listener);

  @Override
  void close();
}
