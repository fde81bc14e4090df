package parlor.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Accounts;
import parlor.games.catalog.Games;
import parlor.games.chess.ChessActions;
import parlor.games.chess.ChessGames;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.store.sqlite.DataFolder;
import parlor.store.sqlite.DatabaseCopy;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Endpoint;
import parlor.testing.Filters;
import parlor.testing.Http;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.Postgres;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.testing.Transport;
import parlor.testing.Uploads;

/**
 * Writes the fixtures of today's format: {@code mvn test -Dtest=NewFixture -Dfixture=v7}, or one of
 * them with {@code -Dtest=NewFixture#onPostgres}.
 */
class NewFixture {
  private final String name = System.getProperty("fixture");

  @Test
  void onSqlite(@TempDir Path data) throws Throwable {
    Path target = FixtureCase.FIXTURES.resolve(name);
    fill(data, "none", () -> DatabaseCopy.take(data, target, () -> false));
    assertThat(DataFolder.databaseIn(target)).isNotEmptyFile();
  }

  @Test
  void onPostgres(@TempDir Path data) throws Throwable {
    try (Postgres database = Postgres.newDatabase()) {
      fill(data, database.url(), () -> PostgresDumps.write(database, name));
    }
  }

  /** The copy is taken while the server runs, and a client is logged in. */
  private static void fill(Path data, String url, Executable copy) throws Throwable {
    try (TestServer server =
        new TestServer(
            data,
            "store.url=" + url,
            "hosting.enabled=true",
            "webhooks.enabled=true",
            "webhooks.allow=127.0.0.1")) {
      for (String game : FixtureCase.GAMES) {
        List<Player> seats = Play.guests(Games.builtIn(game).orElseThrow().info().minSeats());
        FixtureCase.playOn(Play.open(server, Plan.of(game, seats, TimeControl.NONE)), 40);
        TestTable live =
            Play.open(server, Plan.of(game, seats, TimeControl.perMove(Duration.ofMinutes(5))));
        IntStream.range(0, 3).forEach(move -> Play.anyMove(live));
      }
      Accounts.Issued member = server.member("Ms Roe", "organiser", "7b");
      addTerm(server, member.token());
      Cup cup =
          Cup.create(server, "'rated': true")
              .enter(member, Cup.bot(server, "tic-tac-toe"))
              .order("start");
      Cup.firstWins(cup.live(1).get(0));
      Play.moves(cup.live(1).get(0), 4);
      Play.refusal(Play.act(cup.live(1).get(0), 1, Play.move(4)));
      Play.moves(cup.live(1).get(0), 0);
      addUploads(server, member.token());
      addTablesOfThree(server);
      addChess(server);
      addWebhook(server);
      try (LineClient client = Transport.TELNET.connect(server).hello().login("Ada")) {
        client.ok("session.ping");
        copy.execute();
      }
    }
  }

  /** From a book, at time odds: m17 is resigned, and in m18 a draw is offered. */
  private static void addChess(TestServer server) {
    TimeControl odds =
        TimeControl.bySeat(
            List.of(
                TimeControl.fischer(Duration.ofMinutes(9), Duration.ofSeconds(1)),
                TimeControl.suddenDeath(Duration.ofMinutes(5))));
    for (boolean resigned : List.of(true, false)) {
      TestTable table =
          Play.open(
              server,
              ChessGames.from(
                  "4k3/7p/8/8/8/8/8/R3K3 w Q - 0 30",
                  Plan.of("chess", Play.guests(2), odds).asPrivate()));
      Play.until(table, match -> match.stepCount() == 1);
      Play.act(table, 0, ChessActions.move("O-O-O").put("offer_draw", true)).join();
      if (resigned) {
        FixtureCase.playOn(table, 0);
      }
    }
  }

  /** The bot roe/hook has answered one call of m19 with a 404. */
  private static void addWebhook(TestServer server) throws IOException {
    BotClient bot = BotClient.registered(server.http(), "roe", "hook", "connect4");
    try (Endpoint endpoint = new Endpoint().onTurn(turn -> turn.answer(404, ""))) {
      endpoint.register(bot);
      String game = bot.start("house/random", "'game':'connect4'");
      await().until(() -> bot.get("/bot/webhook/stats").json().hasNonNull("lastFailure"));
      server.tableOf(game).abort().join();
    }
    server.restart(Duration.ZERO);
  }

  /** A private round robin of four guests. Its first match is m15, and its second runs. */
  private static void addTablesOfThree(TestServer server) {
    String token = server.operatorToken();
    String body =
        Cup.body(
            "'name': 'Threes', 'game': 'liars-dice', 'games_per_pairing': 1, 'invite_only': true");
    JsonNode made = server.http().post("/api/tournaments", token, body).expect(201);
    Cup cup = new Cup(server, token, made.path("id").asText(), made.path("code").asText());
    for (String name : List.of("Ann", "Bo", "Cy", "Di")) {
      cup.post("join", null, "{'name': '%s', 'code': '%s'}".formatted(name, cup.code()))
          .expect(200);
    }
    FixtureCase.playOn(cup.order("start").live(1).get(0), 5);
    Play.anyMove(cup.live(1).get(0));
  }

  /** A hosted bot, whose trial is m13, and an upload that crashed in m14. */
  private static void addUploads(TestServer server, String token) {
    String[] fields = {"game", "connect4", "name", "roe/wren"};
    Uploads.send(
            server.http(),
            token,
            "wren.py",
            Filters.source("", "print('chirp', file=sys.stderr)"),
            fields)
        .expect(201);
    Uploads.send(server.http(), token, "wren.py", Filters.source("", "sys.exit('gone')"), fields)
        .expect(400);
  }

  /**
   * A password, an unused link, a bot, and a group's tournament that another bot has asked to
   * enter.
   */
  private static void addTerm(TestServer server, String token) {
    Http http = server.http();
    http.post("/api/me/password", token, "{\"password\": \"tea at four\"}").expect(204);
    http.post("/api/sign-in/links", token, null).expect(201);
    http.post("/bot/register", token, "{\"team\": \"roe\", \"name\": \"rook\"}").expect(201);
    String week =
        "/api/tournaments/"
            + http.post(
                    "/api/tournaments",
                    token,
                    "{\"name\": \"Week 1\", \"game\": \"connect4\", \"format\": \"swiss\", \"group\": \"7b\"}")
                .expect(201)
                .path("id")
                .asText();
    http.post(week + "/ask", BotClient.registered(http, "club", "late", "connect4").token(), null)
        .expect(204);
  }
}
