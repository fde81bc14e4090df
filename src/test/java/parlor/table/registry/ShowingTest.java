package parlor.table.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static parlor.testing.Play.guests;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.AddressQuota;
import parlor.game.Reason;
import parlor.match.Entry;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Series;
import parlor.match.TimeControl;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** What a bot that polls relies on: the instant that it can see a change, the lists agree. */
class ShowingTest {
  private static final Plan GAME = Plan.of("tic-tac-toe", guests(2), TimeControl.NONE);
  private static final int TRIES = 90;

  private TestServer server;
  private TableRegistry tables;
  private TableDirectory directory;

  @BeforeEach
  void start(@TempDir Path data) {
    server = new TestServer(data);
    tables = server.services().tables();
    directory = tables.directory();
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** Looks without a pause, so as to fall between two steps of another thread. */
  private static boolean holdsAsSoonAs(BooleanSupplier seen, BooleanSupplier fact) {
    while (!seen.getAsBoolean() && !Thread.currentThread().isInterrupted()) {
      Thread.onSpinWait();
    }
    return fact.getAsBoolean();
  }

  @Test
  void aNewTablesMatchCanBeFound() {
    for (int count = 1; count <= TRIES; count++) {
      long id = count;
      tables.open(GAME, AddressQuota.NO_ADDRESS);
      assertThat(
              holdsAsSoonAs(
                  () -> directory.table(id).isPresent(), () -> directory.ofMatch(id).isPresent()))
          .isTrue();
    }
  }

  @Test
  void theNextMatchOfASeriesCanBeFound() {
    TestTable table = Play.open(server, GAME.asSeries(99));
    for (int count = 0; count < TRIES; count++) {
      long last = Play.match(table).id();
      table.forfeit(last, 0).join();
      server.settle();
      CompletableFuture<Void> paused =
          CompletableFuture.runAsync(() -> server.time().advance(Series.PAUSE));
      assertThat(
              holdsAsSoonAs(
                  () -> table.snapshot().match().id() != last,
                  () -> directory.ofMatch(last + 1).isPresent()))
          .isTrue();
      paused.join();
    }
  }

  @Test
  void aMatchLeavesItsPlayersListOnlyOnceItShowsItsEnd() {
    TestTable table = Play.open(server, GAME);
    String player = GAME.seats().get(0).id();
    TableSnapshot live = table.snapshot();
    Match over =
        live.match()
            .with(
                new Entry.Ended(
                    new Outcome(
                        0, List.of(1, 2), null, Reason.FORFEIT, List.of(1), null, "", 0, null)));
    tables.update(
        table.table(), new TableChange(live, new TableSnapshot(over, live.clocks()), List.of()));
    assertThat(tables.playing(player)).containsExactly(table.table());
    assertThat(tables.load(player)).isOne();
  }

  @Test
  void aMatchThatIsOverTakesNoPlace() {
    for (int count = 0; count < TRIES; count++) {
      TestTable table = Play.open(server, GAME);
      table.forfeit(Play.match(table).id(), 0);
      assertThat(holdsAsSoonAs(() -> table.snapshot().isDone(), () -> tables.liveCount() == 0))
          .isTrue();
    }
  }
}
