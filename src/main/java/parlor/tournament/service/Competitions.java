package parlor.tournament.service;

import java.util.concurrent.Executor;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.Accounts;
import parlor.base.Time;
import parlor.game.Catalog;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.play.PlayService;
import parlor.rating.Ladder;
import parlor.rating.Ratings;
import parlor.table.clock.PlayTime;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentView;

/** Tournaments, ratings and the ladder. For any thread. */
public final class Competitions {
  /**
   * What it is handed.
   *
   * @param executor has one thread, which the pairing of a large round may hold for a while
   * @param random is used on that thread alone
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Accounts accounts,
      EntrantIndex entrantIndex,
      Archive archive,
      ResultsStore resultsStore,
      Executor executor,
      Time time,
      PlayTime playTime,
      RandomGenerator random) {}

  /** Hears of each durable change to a tournament, before the tables that follow from it open. */
  public interface Listener {
    /** It must only hand work on. {@code before} is {@code null} for a new tournament. */
    void changed(@Nullable Tournament before, TournamentView after);
  }

  private final EntrantIndex entrantIndex;
  private final Ratings ratings;
  private final ResultsWriter writer;
  private final TournamentService tournaments;
  private final GroupResults groupResults;
  private final Ladder ladder;
  private final Removals removals;

  /** Reads what is stored. It comes before the tables start, and {@link #start} after. */
  public Competitions(Ladder.Settings settings, Parts parts) {
    ResultsStore.Loaded loaded = parts.resultsStore().load();
    entrantIndex = parts.entrantIndex();
    ratings = new Ratings(parts.resultsStore(), parts.accounts(), loaded.ratings());
    writer = new ResultsWriter(parts, loaded, ratings);
    tournaments = new TournamentService(parts, writer);
    groupResults = new GroupResults(tournaments, parts.resultsStore());
    ladder =
        new Ladder(
            settings,
            new Ladder.Parts(
                parts.catalog(),
                parts.play(),
                parts.accounts(),
                ratings,
                writer::setOnLadder,
                id -> entrantIndex.placesTaken(id, parts.play()),
                parts.executor(),
                parts.time(),
                parts.random()));
    removals = new Removals(parts, writer, ratings, tournaments);
  }

  public void start() {
    writer.start();
    ladder.start();
    removals.start();
  }

  public void listen(Listener listener) {
    writer.listen(listener);
  }

  public TournamentService tournaments() {
    return tournaments;
  }

  /** Those in, or asking to be in, a tournament that is not over. */
  public Stream<Player> enteredPlayers() {
    return writer.views().values().stream()
        .flatMap(view -> view.tournament().everyone().stream())
        .map(Entrant::player);
  }

  public GroupResults groupResults() {
    return groupResults;
  }

  public EntrantIndex entrantIndex() {
    return entrantIndex;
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
