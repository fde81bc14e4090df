package parlor.arena;

import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.table.Archive;
import parlor.table.PlayTime;
import parlor.table.Tables;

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
      Tables tables,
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

  /** Reads what is stored. It comes before {@link Tables#start}, and {@link #start} after. */
  public Arena(Ladder.Settings settings, Parts parts) {
    Ledger.Loaded loaded = parts.ledger().load();
    roster = parts.roster();
    ratings = new Ratings(parts.ledger(), parts.accounts(), loaded.ratings());
    clerk = new Clerk(parts, loaded, ratings);
    tournaments = new Tournaments(parts, clerk);
    ladder = new Ladder(settings, parts, clerk, ratings);
    removals = new Removals(parts, clerk, ratings, tournaments);
  }

  /** The game with this id, or a {@link Code#BAD_REQUEST} if it is unknown or not for two. */
  public static Game<?> twoSeatGame(Catalog catalog, String id) {
    Game<?> game = catalog.require(id);
    if (game.info().minSeats() > 2 || game.info().maxSeats() < 2) {
      throw new Refusal(
          Code.BAD_REQUEST,
          game.info().title() + " cannot be played by two, so it has no tournaments or ratings.");
    }
    return game;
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
