package parlor.store.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Accounts;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.store.postgres.PostgresUrl;
import parlor.testing.Cup;
import parlor.testing.Database;
import parlor.testing.HttpSeat;
import parlor.testing.Play;
import parlor.testing.Postgres;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** Play goes on across a move in either direction. */
class ThereAndBackTest {
  @AutoClose private final Postgres database = Postgres.newDatabase();
  @TempDir Path folder;

  private static HttpSeat at(TestServer server, HttpSeat seat) {
    return HttpSeat.of(server.http(), seat.reply());
  }

  private static TestTable open(TestServer server) {
    return Play.open(server, Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE));
  }

  /** Wins the tournament's live match, and waits until the ratings have counted so many. */
  private static void playRated(TestServer server, Cup made, int games) {
    Cup.firstWins(new Cup(server, made.organiser(), made.id(), null).live(1).get(0));
    await()
        .untilAsserted(
            () ->
                assertThat(
                        server
                            .http()
                            .get("/api/ratings/tic-tac-toe")
                            .json()
                            .findValuesAsText("games"))
                    .containsExactly("" + games, "" + games));
  }

  private static void execute(Jdbi store, String sql) {
    store.useHandle(handle -> handle.execute(sql));
  }

  @Test
  void tokensALiveMatchATournamentAndRatingsGoOn() {
    Path data = folder.resolve("data");
    Accounts.Issued ada;
    HttpSeat zoe;
    HttpSeat ben;
    Cup cup;
    try (TestServer server = new TestServer(data)) {
      ada = server.signUp("Ada");
      zoe =
          HttpSeat.create(
              server.http(),
              "{'game':'tic-tac-toe','name':'Zoë','private':false,'seats':['open','open']}");
      ben = zoe.invite(1, "Ben");
      zoe.move(0);
      cup =
          Cup.create(server, "'rated': true, 'games_per_pairing': 4")
              .enter(ada, Cup.bot(server, "tic-tac-toe"))
              .order("start");
      playRated(server, cup, 1);
    }
    Moves.migrate(data, database).said();
    Path back;
    try (TestServer server = Moves.serve(data, database)) {
      server.http().get("/api/me", ada.token()).expect(200);
      at(server, ben).move(3);
      at(server, zoe).move(1);
      playRated(server, cup, 2);
      // As commits that failed would: the sequence leaves the log's ids behind.
      execute(database.jdbi(), "SELECT setval('finished_order', 1000000)");
      playRated(server, cup, 3);
      back = Moves.backUp(database, folder.resolve("back"));
    }
    try (TestServer server = new TestServer(back)) {
      server.http().get("/api/me", ada.token()).expect(200);
      at(server, ben).move(4);
      at(server, zoe).move(2);
      playRated(server, cup, 4);
      assertThat(Cup.matches(new Cup(server, cup.organiser(), cup.id(), null).finished()))
          .hasSize(4);
      assertThat(server.http().get("/api/matches?search=zoe").json()).hasSize(1);
      assertThat(server.http().get("/api/matches?search=ada").json()).hasSize(4);
    }
  }

  @Test
  void numbersGoOnFromThoseOfMatchesThatWereDeleted() {
    Path data = folder.resolve("data");
    Cup cup;
    try (TestServer server = new TestServer(data)) {
      List.of(open(server), open(server)).forEach(Cup::firstWins);
      server.services().store().archive().keepReplayed(1).join();
      cup =
          Cup.create(server, "'rated': true, 'games_per_pairing': 4")
              .enter(Cup.person(server), Cup.bot(server, "tic-tac-toe"))
              .order("start");
      playRated(server, cup, 1);
    }
    String deleteScored = "DELETE FROM matches WHERE scored";
    execute(Database.in(data), deleteScored);
    Moves.migrate(data, database).said();
    try (TestServer server = Moves.serve(data, database)) {
      server.services().store().archive().keepReplayed(2).join();
      playRated(server, cup, 2);
      execute(database.jdbi(), "SELECT setval('finished_order', 1000000)");
      playRated(server, cup, 3);
    }
    execute(database.jdbi(), deleteScored);
    Path back = Moves.backUp(database, folder.resolve("back"));
    try (TestServer server = new TestServer(back)) {
      playRated(server, cup, 4);
    }
    Database.in(back)
        .useHandle(
            sql -> {
              assertThat(
                      sql.select("SELECT match_id FROM replayed_matches ORDER BY place")
                          .mapTo(int.class)
                          .list())
                  .containsExactly(1, 2);
              assertThat(sql.select("SELECT match_id FROM deleted_matches").mapTo(int.class).list())
                  .containsExactlyInAnyOrder(3, 4, 5);
            });
  }

  @Test
  void aBackupIsOfOneMomentWhileMatchesEnd() {
    Path back = folder.resolve("back");
    try (TestServer server = Moves.serve(folder.resolve("data"), database)) {
      TestTable table = open(server);
      CopyProgress playing =
          new CopyProgress() {
            @Override
            public void begin(String stage, long rows) {}

            @Override
            public void step() {
              if (!Play.match(table).isOver()) {
                Cup.firstWins(table);
              }
            }

            @Override
            public boolean isStopping() {
              return false;
            }
          };
      PostgresUrl url = PostgresUrl.parse(database.url(), Optional.empty(), Optional.empty());
      assertThat(PostgresBackup.take(url, back, playing)).isZero();
      assertThat(Play.match(table).isOver()).isTrue();
    }
    assertThat(back.toFile().list()).containsExactly("parlor.db");
    try (TestServer server = new TestServer(back)) {
      Cup.firstWins(server.table(1));
      assertThat(server.http().get("/api/matches").json()).hasSize(1);
    }
  }
}
