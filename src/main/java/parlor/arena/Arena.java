package parlor.arena;

import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.base.Time;
import parlor.game.Catalog;
import parlor.play.PlayService;
import parlor.table.Archive;
import parlor.table.PlayTime;

/** Tournaments, ratings and the ladder. For any thread. */
public final class Arena {
  /**
   * What the arena is handed.
   *
   * @param executor has one thread, which the pairing of a large round may hold for a while
   * @param random is used on that thread alone
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Accounts accounts,
      Roster roster,
      Archive archive,
      Ledger ledger,
      Executor executor,
      Time time,
      PlayTime playTime,
      RandomGenerator random) {}

  /** Hears of each durable change to a tournament, before the tables that follow from it open. */
  public interface Listener {
    /** It must only hand work on. {@code before} is {@code null} for a new tournament. */
    void changed(@Nullable Tournament before, Scene after);
  }

  private final Roster roster;
  private final Ratings ratings;
  private final Clerk clerk;
  private final Tournaments tournaments;
  private final Ladder ladder;
  private final Removals removals;

  /** Reads what is stored. It comes before the tables start, and {@link #start} after. */
  public Arena(Ladder.Settings settings, Parts parts) {
    Ledger.Loaded loaded = parts.ledger().load();
    roster = parts.roster();
    ratings = new Ratings(parts.ledger(), parts.accounts(), loaded.ratings());
    clerk = new Clerk(parts, loaded, ratings);
    tournaments = new Tournaments(parts, clerk);
    ladder =
        new Ladder(
            settings,
            new Ladder.Parts(
                parts.catalog(),
                parts.play(),
                parts.accounts(),
                ratings,
                clerk::setOnLadder,
                id -> roster.placesTaken(id, parts.play()),
                parts.executor(),
                parts.time(),
                parts.random()));
    removals = new Removals(parts, clerk, ratings, tournaments);
  }

  public void start() {
    clerk.start();
    ladder.start();
    removals.start();
  }

  public void listen(Listener listener) {
    clerk.listen(listener);
  }

  public Tournaments tournaments() {
    return tournaments;
  }

  public Roster roster() {
    return roster;
  }

  public Ratings ratings() {
    return ratings;
  }

  public Ladder ladder() {
    return ladder;
  }

  public Removals removals() {
    return removals;
  }
}
