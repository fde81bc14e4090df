package parlor.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import parlor.game.Reason;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.record.Archive;
import parlor.store.sql.Retention;
import parlor.testing.Database;
import parlor.tournament.Format;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentSetup;
import parlor.tournament.service.ResultsStore;

/** What retention and perpetual tables delete, what they spare, and what is remembered of it. */
class DeletionContractTest extends StoreCase {
  private static final Plan HOUSE = PLAN.as(Plan.Kind.PERPETUAL, "house", "House");
  private static final long TABLE = 1L << 40;

  private Match houseMatch(int number) {
    return drawn(started(TABLE + number, TABLE, number, HOUSE));
  }

  private void awaitRetention(long matchesLeft) {
    await()
        .until(
            () -> {
              time.advance(Retention.INTERVAL);
              return rows("matches") == matchesLeft;
            });
  }

  private void commitResults(
      ResultsStore.Mark mark, List<ResultsStore.Revised> revised, List<String> deleted) {
    ResultsStore.Deleted gone = new ResultsStore.Deleted(deleted, List.of());
    store
        .resultsStore()
        .commit(new ResultsStore.Changes(mark, revised, List.of(), List.of(), gone))
        .join();
  }

  private List<Long> kept(long... ids) {
    return LongStream.of(ids).filter(id -> archive.log(id).join().isPresent()).boxed().toList();
  }

  @Test
  void retentionSparesWhatIsRatedRecentReplayedOrNotYetCounted() {
    Plan cup = PLAN.as(Plan.Kind.TOURNAMENT, "cup/1/0/0", "Cup");
    commit(drawn(1, PLAN), drawn(2, PLAN.asPrivate()), drawn(3, PLAN.asRated()), drawn(4, PLAN));
    commit(drawn(5, cup), drawn(6, cup));
    commit(ended(started(7, 7, 1, PLAN), 0, Reason.NORMAL, time.date() + 99 * KEEP.toMillis()));
    archive.keepReplayed(4).join();
    ResultsStore.Mark counted =
        new ResultsStore.Mark(archive.scoredAfter(0, 9).join().get(1).place(), 0);
    commitResults(counted, List.of(), List.of());
    time.advance(KEEP);
    awaitRetention(4);
    assertThat(kept(1, 2, 3, 4, 5, 6, 7)).containsExactly(3L, 4L, 6L, 7L);
    assertThat(List.of(playedBy("Ada"), named("ad"))).containsOnly(List.of(7L, 6L, 4L, 3L));
    assertThat(archive.deletionOf(1).join()).contains(Archive.Deletion.EXPIRED);
    assertThat(archive.hasDeletedOf(1).join()).isTrue();
    for (long privateOrKept : List.of(2L, 3L)) {
      assertThat(archive.deletionOf(privateOrKept).join()).isEmpty();
      assertThat(archive.hasDeletedOf(privateOrKept).join()).isFalse();
    }
  }

  @Test
  void oneRunOfRetentionGoesOnUntilNothingIsDue() {
    long due = time.date() - KEEP.toMillis();
    commit(
        LongStream.rangeClosed(1, 420)
            .mapToObj(id -> ended(started(id, id, 1, PLAN), 0, Reason.NORMAL, due)));
    time.advance(Retention.INTERVAL);
    await().until(() -> rows("matches") == 0);
    assertThat(List.of(rows("match_players"), rows("player_words"))).containsOnly(0L);
    assertThat(rows("deleted_matches")).isEqualTo(420);
    assertThat(restart().lastMatch()).isEqualTo(420);
  }

  @Test
  void aPerpetualTableKeepsItsLastHundredAndThoseReplayed() {
    commit(drawn(1, PLAN), houseMatch(1), houseMatch(2));
    archive.keepReplayed(TABLE + 2).join();
    commit(IntStream.rangeClosed(3, 103).mapToObj(this::houseMatch));
    assertThat(kept(1, TABLE + 1, TABLE + 2, TABLE + 3, TABLE + 4))
        .containsExactly(1L, TABLE + 2, TABLE + 4);
    assertThat(rows("match_players")).isEqualTo(2 * 102);
    assertThat(archive.deletionOf(TABLE + 3).join()).contains(Archive.Deletion.HOUSE_MATCH);
    assertThat(archive.hasDeletedOf(TABLE).join()).isTrue();
  }

  @Test
  void aMatchIsSparedUntilAThousandOthersHaveBeenReplayedSinceItLastWas() {
    commit(drawn(1, PLAN), drawn(2, PLAN), drawn(3, PLAN));
    LongStream.of(1, 2, 3, 1, 1).forEach(archive::keepReplayed);
    LongStream.range(100, 1_097).forEach(archive::keepReplayed);
    archive.keepReplayed(2_000).join();
    assertThat(rows("replayed_matches")).isEqualTo(1_000);
    time.advance(KEEP);
    awaitRetention(2);
    assertThat(kept(1, 2, 3)).containsExactly(1L, 3L);
  }

  @Test
  void onlyTheLastHundredThousandDeletionsAreRemembered() {
    Database.in(data)
        .useHandle(
            sql ->
                sql.execute(
                    "WITH RECURSIVE old (id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM old WHERE id < 100000)"
                        + " INSERT INTO deleted_matches (match_id, table_id, house) SELECT id, 0, FALSE FROM old"));
    commit(IntStream.rangeClosed(1, 102).mapToObj(this::houseMatch));
    assertThat(archive.deletionOf(2).join()).isEmpty();
    assertThat(archive.deletionOf(3).join()).contains(Archive.Deletion.EXPIRED);
    assertThat(archive.deletionOf(TABLE + 2).join()).contains(Archive.Deletion.HOUSE_MATCH);
  }

  @Test
  void aTournamentThatWasDeletedSinceItWasReadStaysAway() {
    ResultsStore.Mark mark = new ResultsStore.Mark(0, 0);
    TournamentSetup setup =
        new TournamentSetup("Cup", GAME, Format.SWISS, 3, 1, 30, true, true, null, 0, 2, 2);
    TournamentHead head = TournamentHead.open("a", "ada", "code", "key", setup, "", 10);
    Tournament over = new Tournament(head, List.of(), List.of()).in(Tournament.State.CANCELLED, 11);
    commitResults(mark, List.of(new ResultsStore.Revised(null, over)), List.of());
    commitResults(mark, List.of(), List.of("a"));
    Tournament handedOn = over.with(over.head().organisedBy("cy", 0, List.of()));
    commitResults(mark, List.of(new ResultsStore.Revised(over, handedOn)), List.of());
    assertThat(List.of(rows("tournaments"), rows("involvements"))).containsOnly(0L);
  }
}
