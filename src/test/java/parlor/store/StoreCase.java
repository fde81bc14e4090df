package parlor.store;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.base.HiddenNames;
import parlor.game.Reason;
import parlor.games.tictactoe.TicTacToe;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.table.Journal;
import parlor.testing.Database;
import parlor.testing.ManualTime;
import parlor.testing.TestStore;

/**
 * Runs each test on SQLite and on PostgreSQL. {@code StoreContractTest} has the part of the
 * contract that the simulation's fake keeps too.
 */
@ParameterizedClass
@EnumSource(Database.Kind.class)
abstract class StoreCase {
  static final String GAME = "tic-tac-toe";
  static final Plan PLAN = between("Ada", "Bob");
  static final Duration KEEP = Duration.ofHours(1);

  @Parameter Database.Kind kind;
  @TempDir Path data;

  ManualTime time = new ManualTime();
  Store store;
  Archive archive;
  private TestStore opened;

  @BeforeEach
  void open() {
    opened = TestStore.open(kind, data, Optional.of(KEEP), time);
    store = opened.store();
    archive = store.archive();
  }

  @AfterEach
  void close() {
    if (opened != null) {
      opened.close();
    }
  }

  Journal.Recovered restart() {
    close();
    time = time.successor(Duration.ZERO);
    open();
    return store.journal().recover();
  }

  long rows(String table) {
    return Database.in(data)
        .withHandle(sql -> sql.select("SELECT count(*) FROM " + table).mapTo(long.class).one());
  }

  static Plan between(String first, String second) {
    return seating(Player.guest(first), Player.guest(second));
  }

  static Plan seating(Player... seats) {
    return Plan.of(GAME, List.of(seats), TimeControl.NONE);
  }

  static Plan in(String game, Plan plan) {
    return Plan.of(game, plan.seats(), TimeControl.NONE);
  }

  static Match started(long id, long table, int number, Plan plan) {
    Header header =
        new Header(
            id, table, number, 1, 0, "00".repeat(32), plan, List.of(0, 0), null, null, false);
    return Match.opened(new TicTacToe(), HiddenNames.none(), header).with(new Entry.Started(0));
  }

  static Match ended(Match match, Integer winner, Reason reason, long date) {
    List<Integer> ranks = winner == null ? List.of(1, 1) : List.of(1 + winner, 2 - winner);
    return match.with(
        new Entry.Ended(
            new Outcome(winner, ranks, null, reason, List.of(), null, "0".repeat(64), date, null)));
  }

  Match drawn(Match match) {
    return ended(match, null, Reason.NORMAL, time.date());
  }

  /** At a table of its own, which has the match's id. */
  Match drawn(long id, Plan plan) {
    return drawn(started(id, id, 1, plan));
  }

  void commit(Match... matches) {
    commit(Stream.of(matches));
  }

  /** Their whole logs, in one commit. */
  void commit(Stream<Match> matches) {
    store.journal().commit(matches.map(match -> new Journal.Append(match, 0)).toList()).join();
  }

  static List<Long> ids(CompletableFuture<List<Archive.Summary>> found) {
    return found.join().stream().map(summary -> summary.header().id()).toList();
  }

  List<Long> playedBy(String player) {
    return ids(archive.search(new Archive.Query(player, null, Long.MAX_VALUE, 99)));
  }

  List<Long> named(String text) {
    return ids(
        archive.search(new Archive.NameQuery(text, HiddenNames.none(), null, Long.MAX_VALUE, 99)));
  }
}
