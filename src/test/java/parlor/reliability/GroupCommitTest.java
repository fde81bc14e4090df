package parlor.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.reliability.PostgresRelay.Trip;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** What a commit costs on the way to PostgreSQL, and the order in which commits show. */
class GroupCommitTest extends RelayedCase {
  private static final Plan PLAN = Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE);

  private TestServer server;

  @BeforeEach
  void start() {
    server = startServer();
  }

  /** The last round of moves ends every match, which files it. */
  @Test
  void theMovesOfManyMatchesAreOneRoundTrip() {
    List<TestTable> tables =
        Stream.generate(() -> Play.open(server, PLAN)).limit(ManyMatches.COUNT).toList();
    int[] cells = {0, 3, 1, 4, 2};
    for (int turn = 0; turn < cells.length; turn++) {
      CompletableFuture<Boolean> queued = new CompletableFuture<>();
      server.stallStore(queued);
      int before = relay.writersTrips().size();
      CompletableFuture<List<Trip>> trips = new CompletableFuture<>();
      server.services().store().onCommit(nanos -> trips.complete(relay.writersTrips()));
      List<Integer> tags = new ArrayList<>();
      List<CompletableFuture<?>> moves = new ArrayList<>();
      for (TestTable table : tables) {
        int tag = TaggedMatch.newTag();
        tags.add(tag);
        moves.add(Play.act(table, turn % 2, Play.move(cells[turn]).put("tag", tag)));
      }
      server.settle();
      queued.complete(true);
      moves.forEach(CompletableFuture::join);

      assertThat(trips.join().size() - before).isOne();
      assertThat(tags).allMatch(trips.join().get(before)::has);
    }
    assertThat(tables).allMatch(table -> Play.match(table).isOver());
  }

  @Test
  void theCursorSkipsNoMatchThatAnotherWriterCommitsLate() {
    Cup.firstWins(Play.open(server, PLAN.asRated()));
    TestTable table = Play.open(server, PLAN.asRated());
    Play.moves(table, 0, 3, 1, 4);
    List<Archive.Finished> read = new ArrayList<>();
    try (Handle other = jdbi().open().begin()) {
      other.execute(
          "INSERT INTO matches SELECT 1000, 0, 1000, number, game, listed, rated, scored, ended_at,"
              + " summary, log FROM matches");
      CompletableFuture<?> end = Play.act(table, 0, Play.move(2));
      waitUntil(() -> end.isDone() || waitsFor("advisory"));
      readOn(read);
      other.commit();
      end.join();
    }
    readOn(read);
    assertThat(read).hasSize(3);
  }

  private void readOn(List<Archive.Finished> read) {
    long cursor = read.isEmpty() ? 0 : read.get(read.size() - 1).place();
    read.addAll(server.services().store().archive().scoredAfter(cursor, 10).join());
  }
}
