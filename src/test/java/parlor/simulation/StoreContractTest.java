package parlor.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.base.DocumentStore;
import parlor.base.HiddenNames;
import parlor.game.Reason;
import parlor.games.tictactoe.TicTacToe;
import parlor.match.EncodedEntry;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.store.sqlite.DataFolder;
import parlor.store.sqlite.Store;
import parlor.table.Journal;
import parlor.table.clock.PlayTime;
import parlor.testing.ManualTime;
import parlor.testing.Play;

/**
 * What the simulation proves holds for the server only if its store behaves as the real one does.
 */
@ParameterizedClass
@EnumSource(StoreContractTest.Kind.class)
class StoreContractTest {
  enum Kind {
    SQLITE,
    FAKE
  }

  private static final Plan PLAN = Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE);

  @Parameter Kind kind;
  @TempDir Path data;

  private final Disk disk = new Disk();
  private final Scheduler scheduler = new Scheduler(new Random(1));
  private DataFolder folder;
  private Store real;
  private FakeStore fake;

  @BeforeEach
  void open() {
    ManualTime time = new ManualTime();
    if (kind == Kind.FAKE) {
      fake = new FakeStore(disk, scheduler, new PlayTime(time), Fault.NONE);
    } else {
      folder = DataFolder.claim(data);
      real =
          new Store(
              folder,
              new Store.Settings(Store.Sync.PROCESS_CRASH, Optional.empty(), 0),
              time,
              healthy -> {});
    }
  }

  @AfterEach
  void close() {
    if (real != null) {
      real.close();
      folder.close();
    }
  }

  private Journal.Recovered restart() {
    close();
    open();
    return journal().recover();
  }

  private Journal journal() {
    return real == null ? fake : real.journal();
  }

  private Archive archive() {
    return real == null ? fake : real.archive();
  }

  private DocumentStore<Long> documents(String name) {
    return real == null ? fake.documents(name, Long.class) : real.documents(name, Long.class);
  }

  private <T> T done(CompletableFuture<T> work) {
    while (scheduler.step()) {
      // The fake store's threads take their turns.
    }
    return work.join();
  }

  private Match opened(long id) {
    Header header =
        new Header(id, id + 100, 1, 1, 0, "00".repeat(32), PLAN, List.of(0, 0), null, null, false);
    Match match = Match.opened(new TicTacToe(), HiddenNames.none(), header);
    done(journal().commit(List.of(new Journal.Append(match, 0))));
    return match;
  }

  private Match with(Match before, Entry entry) {
    Match after = before.with(entry);
    done(journal().commit(List.of(new Journal.Append(after, before.logLength()))));
    return after;
  }

  /** It takes several commits, as a real one does. */
  private Match started(long id) {
    return with(
        with(with(opened(id), new Entry.Started(0)), new Entry.Seeded(0, "a")),
        new Entry.Seeded(1, "b"));
  }

  private Match ended(Match match, long date) {
    return with(
        match,
        new Entry.Ended(new Outcome(null, Reason.ABORTED, List.of(), null, "0".repeat(64), date)));
  }

  private List<Long> endedSince(long date, int limit) {
    return done(archive().endedSince(date, limit)).stream()
        .map(summary -> summary.header().id())
        .toList();
  }

  @Test
  void aStartFindsTheLiveMatchesInOrderAndTheHighestIds() {
    Match second = started(2);
    Match first = opened(1);
    ended(started(3), 10);
    ended(opened(4), 10);
    Journal.Recovered found = restart();
    assertThat(found.logs().stream().map(Supplier::get).map(EncodedEntry::join))
        .containsExactly(EncodedEntry.join(first.logFrom(0)), EncodedEntry.join(second.logFrom(0)));
    assertThat(List.of(found.lastMatch(), found.lastTable())).containsExactly(4L, 104L);
  }

  @Test
  void theArchiveHasAMatchThatWasPlayedOnceItsEndIsDurable() {
    Match match = started(1);
    assertThat(done(archive().log(1))).isEmpty();
    Match over = ended(match, 10);
    ended(opened(2), 10);
    assertThat(EncodedEntry.join(done(archive().log(1)).orElseThrow()))
        .isEqualTo(EncodedEntry.join(over.logFrom(0)));
    assertThat(done(archive().log(2))).isEmpty();
    assertThat(done(archive().endedSince(0, 10))).containsExactly(Archive.Summary.of(over));
  }

  @Test
  void theLastMatchesAreCountedAsMatchesInTheOrderThatTheyEnded() {
    Match longest = started(1);
    ended(started(2), 10);
    ended(started(3), 20);
    restart();
    ended(started(4), 30);
    // The date was set back.
    ended(longest, 25);
    assertThat(endedSince(0, 3)).containsExactly(1L, 4L, 3L);
    assertThat(endedSince(0, 4)).containsExactly(1L, 4L, 3L, 2L);
    assertThat(endedSince(25, 4)).containsExactly(1L, 4L);
    assertThat(endedSince(30, 1)).isEmpty();
  }

  @Test
  void aShelfTakesWritesInOrderAndApartFromOthers() {
    documents("one").write(Map.of("a", 1L, "b", 2L, "c", 3L), List.of());
    documents("other").put("a", 9L);
    documents("one").write(Map.of("a", 4L), List.of("b", "never put"));
    documents("one").remove(List.of("c"));
    documents("one").write(Map.of("both", 6L), List.of("both"));
    done(documents("one").put("c", 5L));
    restart();
    assertThat(documents("one").load()).isEqualTo(Map.of("a", 4L, "c", 5L, "both", 6L));
    assertThat(documents("other").load()).isEqualTo(Map.of("a", 9L));
  }
}
