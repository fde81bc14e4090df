package parlor.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.game.Reason;
import parlor.match.EncodedEntry;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.record.Archive;
import parlor.table.Journal;
import parlor.testing.Database;

/** Finished matches: how they are filed, found and counted. */
class ArchiveContractTest extends StoreCase {
  private static final Player ROBO = bot("lab/robo");
  private static final Player RIVAL = bot("lab/rival");

  private static Player bot(String name) {
    return Player.run("bot:" + name, name, 1);
  }

  private Match played(long id, Plan plan, Integer winner) {
    return ended(started(id, id, 1, plan), winner, Reason.NORMAL, 10 * id);
  }

  private List<Long> search(String player, String game, long before, int limit) {
    return ids(archive.search(new Archive.Query(player, game, before, limit)));
  }

  @Test
  void aTablesMatchesAreFoundByTheirNumbersAndTheLastHundredAreListed() {
    commit(IntStream.rangeClosed(1, 102).mapToObj(n -> drawn(started(500 - n, 7, n, PLAN))));
    assertThat(archive.ofTable(7).join())
        .map(summary -> summary.header().number())
        .isEqualTo(IntStream.rangeClosed(3, 102).boxed().toList());
    assertThat(EncodedEntry.join(archive.log(7, 2).join().orElseThrow()))
        .isEqualTo(EncodedEntry.join(drawn(started(498, 7, 2, PLAN)).logFrom(0)));
    assertThat(archive.log(7, 103).join()).isEmpty();
    assertThat(archive.ofTable(8).join()).isEmpty();
  }

  @Test
  void publicMatchesArePagedByPlayerAndGame() {
    Plan zoe = in("connect4", between("Zoë", "Al"));
    commit(drawn(1, zoe), drawn(2, between("Al", "Al")), drawn(3, zoe.asPrivate()), drawn(4, zoe));
    assertThat(search(null, null, 99, 9)).containsExactly(4L, 2L, 1L);
    assertThat(search(null, null, 4, 1)).containsExactly(2L);
    assertThat(search(null, "connect4", 99, 9)).containsExactly(4L, 1L);
    assertThat(search("ZOË", null, 99, 9)).containsExactly(4L, 1L);
    assertThat(search("Al", null, 99, 9)).containsExactly(4L, 2L, 1L);
    assertThat(search("Al", "connect4", 4, 9)).containsExactly(1L);
    assertThat(search("Zo", null, 99, 9)).isEmpty();
  }

  @Test
  void aCareerCountsEachOpponentLatestFirst() {
    Plan duel = seating(ROBO, RIVAL);
    commit(played(1, duel, 0));
    // Several results for one row in one commit, and more in the next.
    commit(played(2, duel, 0), played(3, duel.rotated(), 0), played(4, duel, null));
    commit(played(5, seating(Player.guest("Ada"), ROBO), 0), played(6, in("chess", duel), 0));
    commit(played(7, duel.asPrivate(), 0), ended(started(8, 8, 1, duel), null, Reason.ABORTED, 80));
    assertThat(archive.career("lab/robo", GAME).join())
        .isEqualTo(
            new Archive.Career(
                new Archive.Score(2, 1, 2),
                List.of(
                    new Archive.Opponent(null, new Archive.Score(0, 0, 1), 50),
                    new Archive.Opponent("lab/rival", new Archive.Score(2, 1, 1), 40))));
    assertThat(archive.career("lab/rival", "chess").join().total())
        .isEqualTo(new Archive.Score(0, 0, 1));
    assertThat(archive.career("lab/new", GAME).join())
        .isEqualTo(new Archive.Career(new Archive.Score(0, 0, 0), List.of()));
  }

  @Test
  void aCareerNamesItsLatestOpponentsAndCountsAll() {
    commit(
        LongStream.rangeClosed(1, 101)
            .mapToObj(id -> played(id, seating(ROBO, bot("b/" + id)), 0)));
    Archive.Career career = archive.career("lab/robo", GAME).join();
    assertThat(career.total().wins()).isEqualTo(101);
    assertThat(career.opponents())
        .map(Archive.Opponent::bot)
        .hasSize(Archive.Career.MAX_OPPONENTS)
        .startsWith("b/101")
        .endsWith("b/2");
  }

  @Test
  void aForgottenPlayersMatchesStayButAreNoLongerTheirs() {
    Player ada = new Player("account:7", "Ada", Player.Kind.ACCOUNT, null, false);
    commit(played(1, seating(ROBO, ada), 0), played(2, seating(ROBO, RIVAL), 0));
    commit(drawn(3, between("Ada", "Bob")));
    assertThat(playedBy("account:7")).containsExactly(1L);
    store.forgetHistory(List.of(ada, ROBO)).join();
    assertThat(playedBy("account:7")).isEmpty();
    assertThat(playedBy("lab/robo")).isEmpty();
    assertThat(named("robo")).isEmpty();
    assertThat(named("ada")).containsExactly(3L);
    assertThat(named("rival")).containsExactly(2L);
    assertThat(archive.career("lab/robo", GAME).join().opponents()).isEmpty();
    assertThat(archive.career("lab/rival", GAME).join().total().losses()).isEqualTo(1);
    assertThat(archive.log(1).join()).isPresent();
  }

  @Test
  void aPlayerIsForgottenInAMatchThatEndsInTheSameCommit() {
    Plan duel = seating(ROBO, RIVAL);
    List<CompletableFuture<Void>> writes = new ArrayList<>();
    for (long id = 1; id <= 50; id++) {
      writes.add(store.journal().commit(List.of(new Journal.Append(played(id, duel, 0), 0))));
      writes.add(store.forgetHistory(List.of(ROBO)));
    }
    writes.forEach(CompletableFuture::join);
    assertThat(playedBy("lab/robo")).isEmpty();
    assertThat(named("robo")).isEmpty();
    assertThat(archive.career("lab/robo", GAME).join().total().wins()).isZero();
    assertThat(archive.career("lab/rival", GAME).join().total().losses()).isEqualTo(50);
  }

  @Test
  void aSummaryThatWasFiledWithoutRanksGetsThemFromTheLog() {
    Match match = drawn(1, PLAN);
    commit(match);
    ObjectNode old = (ObjectNode) Json.tree(Archive.Summary.of(match));
    old.withArray("/header/plan/seats").add(Json.tree(Player.guest("Cy")));
    old.withObject("/outcome").remove("ranks");
    Database.in(data)
        .useHandle(sql -> sql.execute("UPDATE matches SET summary = ?", (Object) Json.bytes(old)));
    assertThat(archive.ofTable(1).join().get(0).outcome().ranks()).containsExactly(1, 1, 1);
  }

  @Test
  void idsAndDatesMayExceedThirtyTwoBits() {
    long id = 1L << 40;
    Match over =
        ended(started(id, id + 1, 1, seating(ROBO, RIVAL).asRated()), 0, Reason.NORMAL, id);
    Match live = started(id + 2, id + 3, 1, PLAN);
    Database.in(data).useHandle(sql -> sql.execute("UPDATE counters SET last_row = ?", id));
    restart();
    commit(over, live);
    archive.keepReplayed(id).join();
    time.advance(Duration.ofSeconds(10));
    await().until(() -> rows("log") == 1);

    Journal.Recovered found = restart();
    assertThat(List.of(found.lastMatch(), found.lastTable())).containsExactly(id + 2, id + 3);
    assertThat(EncodedEntry.join(found.logs().get(0).get()))
        .isEqualTo(EncodedEntry.join(live.logFrom(0)));
    assertThat(archive.log(id).join()).isPresent();
    assertThat(archive.log(id + 1, 1).join()).isPresent();
    assertThat(List.of(playedBy("lab/robo"), named("rob"), ids(archive.endedSince(id, 9))))
        .containsOnly(List.of(id));
    assertThat(archive.scoredAfter(0, 9).join()).hasSize(1);
    assertThat(archive.career("lab/robo", GAME).join().opponents().get(0).lastPlayedAt())
        .isEqualTo(id);
  }

  @Test
  void oneCommitTakesThousandsOfMatchesAndTheSweepLeavesTheLiveOnes() {
    Plan duel = seating(ROBO, RIVAL).asRated();
    commit(
        LongStream.rangeClosed(1, 8_000)
            .mapToObj(id -> id % 2 == 0 ? played(id, duel, 0) : started(id, id, 1, PLAN)));
    await().until(() -> rows("log") == 4_000);
    assertThat(archive.career("lab/robo", GAME).join().total().wins()).isEqualTo(4_000);
    assertThat(archive.scoredAfter(0, 5_000).join())
        .map(finished -> finished.summary().header().id())
        .hasSize(4_000)
        .isSorted();
    Journal.Recovered found = restart();
    assertThat(found.logs()).hasSize(4_000);
    assertThat(List.of(found.lastMatch(), found.lastTable())).containsOnly(8_000L);
  }

  @Test
  void aCommitWithOneBadRowWritesNothingAndTheNextOneWorks() {
    commit(drawn(1, PLAN));
    assertThatThrownBy(() -> commit(drawn(2, PLAN), drawn(1, PLAN)))
        .hasCauseInstanceOf(Refusal.class);
    commit(drawn(3, PLAN));
    assertThat(playedBy("Ada")).containsExactly(3L, 1L);
    assertThat(store.isHealthy()).isTrue();
  }
}
