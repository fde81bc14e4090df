package parlor.table.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.testing.Play.act;
import static parlor.testing.Play.match;
import static parlor.testing.Play.move;
import static parlor.testing.Play.moves;
import static parlor.testing.Play.refusal;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.base.Code;
import parlor.match.Chain;
import parlor.match.EncodedEntry;
import parlor.match.Match;
import parlor.match.Views;
import parlor.testing.TableCase;
import parlor.testing.TestTable;

class FinishedTablesTest extends TableCase {
  @Test
  void aFinishedMatchLeavesMemoryAndStaysReadable() {
    TestTable table = open(GAME);
    moves(table, 0, 3, 1, 4, 2);
    Match played = match(table);
    assertThat(refusal(act(table, 1, move(5))).code()).isEqualTo(Code.MATCH_OVER);
    server.advance(FinishedTables.TIME);
    assertThat(play.table(table.id())).isEmpty();
    Match stored = server.find(played.id()).orElseThrow();
    assertThat(stored.logFrom(0))
        .map(EncodedEntry::entry)
        .isEqualTo(played.logFrom(0).stream().map(EncodedEntry::entry).toList());
    assertThat(stored.outcome().orElseThrow().winner()).isZero();
    assertThat(stored.outcome().orElseThrow().chain()).isEqualTo(Chain.of(Views.allEvents(stored)));
  }

  @Test
  void theOldestFinishedTablesCloseEarlyWhenTooManyLinger() {
    List<TestTable> done = new ArrayList<>();
    for (int entries = 0; entries <= FinishedTables.MAX_ENTRIES; ) {
      TestTable table = open(GAME);
      moves(table, 0, 3, 1, 4, 2);
      entries += match(table).logLength();
      done.add(table);
    }
    await().until(() -> play.table(done.get(0).id()).isEmpty());
    assertThat(play.table(done.get(1).id())).isPresent();
    assertThat(server.find(match(done.get(0)).id())).isPresent();
  }
}
