package parlor.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.testing.Play.guests;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Credentials;
import parlor.app.Services;
import parlor.base.Hashes;
import parlor.base.Json;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.Views;
import parlor.play.PlayService;
import parlor.table.message.Receipt;
import parlor.table.message.TableSnapshot;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/**
 * What reads a whole log waits for the thread that is kept for that, and holds up no other table.
 */
class SlowStepsTest {
  private static final Plan GAME = Plan.of("tic-tac-toe", guests(2), TimeControl.NONE);

  private final CompletableFuture<Boolean> release = new CompletableFuture<>();
  private TestServer server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = new TestServer(data);
  }

  @AfterEach
  void stop() {
    release.complete(true);
    server.close();
  }

  private void holdSlowWork() {
    server.services().playWork().execute(release::join);
  }

  /** A whole match, which also shows that the I/O threads are free. */
  private Match playOne() {
    TestTable table = Play.open(server, GAME);
    Play.moves(table, 0, 3, 1, 4, 2);
    return Play.match(table);
  }

  private static void assertChainIsOverItsEvents(Match match) {
    assertThat(match.outcome().orElseThrow().chain())
        .isEqualTo(Hashes.sha256(Json.canonical(Views.allEvents(match))));
  }

  @Test
  void anOrdinaryEndNeedsNoSuchWork() {
    holdSlowWork();
    assertChainIsOverItsEvents(playOne());
    assertChainIsOverItsEvents(Play.open(server, GAME).abort().join().match());
  }

  @Test
  void theEndOfARecoveredMatchDoes() {
    TestTable before = Play.open(server, GAME);
    Play.moves(before, 0, 3, 1, 4);
    server.restart(Duration.ZERO);
    holdSlowWork();
    CompletableFuture<Receipt> last = Play.act(server.table(before.id()), 0, Play.move(2));
    Match other = playOne();
    assertThat(last).isNotDone();
    release.complete(true);
    assertThat(last.join().match().outcome().orElseThrow().chain())
        .isEqualTo(other.outcome().orElseThrow().chain());
  }

  @Test
  void anArchivedMatchIsFoldedOnThePoolForSlowRequests() {
    long id = playOne().id();
    server.restart(Duration.ZERO);
    Services services = server.services();
    List<Runnable> slowWork = new CopyOnWriteArrayList<>();
    PlayService play =
        new PlayService(
            new PlayService.Parts(
                services.catalog(),
                services.tables(),
                services.store().archive(),
                services.accounts(),
                services.playTime(),
                game -> TimeControl.NONE,
                game -> () -> {},
                slowWork::add));
    CompletableFuture<Optional<TableSnapshot>> found = play.find(id, Credentials.NOBODY);
    await().until(() -> slowWork.size() == 1);
    assertThat(found).isNotDone();
    slowWork.get(0).run();
    assertThat(found.join().orElseThrow().match().isOver()).isTrue();
  }

  @Test
  void anUndoWaitsForItAndTakesItsEventsOutOfTheChain() {
    TestTable table =
        Play.open(
            server,
            Plan.of(
                "tic-tac-toe",
                List.of(Player.guest("Ann"), Player.house("greedy")),
                TimeControl.NONE));
    for (int turn = 1; turn <= 2; turn++) {
      int events = 2 * turn;
      Play.anyMove(table);
      Play.until(table, match -> match.head() == events);
    }
    holdSlowWork();
    CompletableFuture<Receipt> undone = table.undo(Play.match(table).id(), 0, null);
    playOne();
    assertThat(undone).isNotDone();
    release.complete(true);
    assertThat(undone.join().match().head()).isEqualTo(2);
    assertChainIsOverItsEvents(table.abort().join().match());
  }
}
