package parlor.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.account.Account;
import parlor.base.Json;
import parlor.bots.webhook.DeliveryStats;
import parlor.game.Reason;
import parlor.games.catalog.Games;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.record.Audit;
import parlor.match.record.MatchRecord;
import parlor.match.record.RecordFile;
import parlor.store.sqlite.DataFolder;
import parlor.testing.Cup;
import parlor.testing.Filters;
import parlor.testing.Http;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/**
 * Stores as earlier releases wrote them, which every later one must open. They are never changed: a
 * new format gets a new one, from {@link NewFixture}.
 */
public abstract class FixtureCase {
  public static final Path FIXTURES = Path.of("src/test/resources/parlor/store/fixtures");

  /** Those of each fixture's first ten matches. */
  static final List<String> GAMES =
      List.of("tic-tac-toe", "connect4", "battleship", "dicechess", "liars-dice");

  @TempDir protected Path folder;

  /** A server on what a fixture holds, such as {@code v3}. Each setting is {@code key=value}. */
  protected abstract TestServer serve(String fixture, String... settings) throws IOException;

  /** Makes a data folder that holds a copy of a fixture. */
  public static Path copyOf(String fixture, Path data) throws IOException {
    Files.copy(
        DataFolder.databaseIn(FIXTURES.resolve(fixture)),
        DataFolder.databaseIn(Files.createDirectories(data)));
    return data;
  }

  /** Up to its end, or for so many moves and then to a forfeit. */
  static void playOn(TestTable table, int moves) {
    for (int move = 0; move < moves && !Play.match(table).isOver(); move++) {
      Play.anyMove(table);
    }
    while (!Play.match(table).isOver()) {
      Match match = Play.until(table, now -> !now.questions().isEmpty());
      table.forfeit(match.id(), match.questions().get(0).seat()).join();
    }
  }

  protected static List<String> fixtures() throws IOException {
    try (Stream<Path> folders = Files.list(FIXTURES)) {
      return folders.map(fixture -> fixture.getFileName().toString()).sorted().toList();
    }
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void everyMatchInItIsRightAndTheLiveOnesGoOn(String fixture) throws IOException {
    try (TestServer server = serve(fixture)) {
      assertThat(server.http().get("/api/matches?before=m13").json().findValuesAsText("game"))
          .hasSize(6)
          .containsAll(GAMES);
      List<TestTable> live = server.tables().filter(table -> Play.match(table).id() < 13).toList();
      assertThat(live).map(table -> Play.match(table).plan().game()).hasSize(6).containsAll(GAMES);
      JsonNode listed = server.http().get("/api/tournaments").json().get(0);
      assertThat(listed.path("state").asText()).isEqualTo("running");

      assertThat(server.services().accounts().all().filter(account -> account.bot() == null))
          .as("the matches of an organiser and of an entrant")
          .map(
              account ->
                  server
                      .http()
                      .get("/api/matches?player=" + URLEncoder.encode(account.name(), UTF_8))
                      .json()
                      .size())
          .containsExactlyInAnyOrder(0, 1);

      for (JsonNode match : server.http().get("/api/matches").json()) {
        for (String name : match.path("seats").findValuesAsText("name")) {
          String search =
              "?game=" + match.path("game").asText() + "&search=" + URLEncoder.encode(name, UTF_8);
          assertThat(server.http().get("/api/matches" + search).json()).as(name).contains(match);
        }
      }

      live.forEach(table -> playOn(table, 7));
      new Cup(server, null, listed.path("id").asText(), null).finished();
      assertThat(server.http().get("/api/ratings/tic-tac-toe").json().findValuesAsText("games"))
          .containsExactly("2", "2");
      for (int id = 1; id <= 12; id++) {
        MatchRecord record =
            RecordFile.read(server.http().get("/api/matches/m" + id).text().getBytes(UTF_8)).get(0);
        assertThatCode(() -> Audit.check(record, Games.builtIn(record.game())))
            .as(record.id())
            .doesNotThrowAnyException();
      }
    }
  }

  @Test
  void aHostedBotOfFormat5HasItsCodeAndItsLogsAndPlays() throws IOException {
    try (TestServer server = serve("v5", "hosting.enabled=true")) {
      Http http = server.http();
      String token = server.operatorToken();
      assertThat(http.get("/api/bots/roe/wren/versions/1", token).text()).contains("chirp");
      assertThat(
              http.get("/api/matches/m13/logs", token)
                  .json()
                  .at("/seats/0/moves/0/stderr")
                  .asText())
          .isEqualTo("chirp");
      assertThat(
              http.get("/api/matches/m14/logs", token)
                  .json()
                  .at("/seats/0/fault/stderr/0")
                  .asText())
          .isEqualTo("gone");
      assertThat(Play.match(server.tableOf("m12")).conductOf(1).refusedMoves()).isEqualTo(1);
      Filters.needSandbox();
      Player wren = server.services().accounts().byName("roe/wren").orElseThrow().botPlayer();
      TestTable table =
          Play.open(
              server, Plan.of("connect4", List.of(wren, Player.house("random")), TimeControl.NONE));
      assertThat(Play.outcome(table).reason()).isEqualTo(Reason.NORMAL);
    }
  }

  @Test
  void aRoundRobinOfFormat6GoesOnByItsDraw() throws IOException {
    try (TestServer server = serve("v6")) {
      String token = server.operatorToken();
      String id =
          server
              .http()
              .get("/api/tournaments?mine=true", token)
              .json()
              .valueStream()
              .filter(listed -> listed.path("name").asText().equals("Threes"))
              .findFirst()
              .orElseThrow()
              .path("id")
              .asText();
      JsonNode shown = new Cup(server, token, id, null).playOut(table -> playOn(table, 3));
      assertThat(Cup.matches(shown))
          .hasSize(4)
          .first()
          .matches(first -> first.path("id").asText().equals("m15"));
      assertThat(shown.path("standings").findValuesAsText("byes"))
          .containsExactly("1", "1", "1", "1");
      assertThat(
              shown
                  .path("standings")
                  .valueStream()
                  .mapToInt(row -> row.path("points").asInt())
                  .sum())
          .isEqualTo(4 * 3);
    }
  }

  @Test
  void chessAndAWebhookOfFormat7AreAsTheyWere() throws IOException {
    try (TestServer server = serve("v7", "webhooks.enabled=true")) {
      TestTable live = server.tableOf("m18");
      assertThat(Play.match(live).millisFor(1)).isEqualTo(300_000);
      Play.act(live, 1, Json.object().put("type", "accept_draw")).join();
      String token = Play.match(live).plan().watchToken().orElseThrow();
      assertThat(server.http().get("/api/matches/m18/pgn", token).text())
          .contains(
              "[WhiteTimeControl \"540+1\"]", "30. O-O-O {[%clk 0:09:01.000] Draw by agreement}");

      Account bot = server.services().accounts().byName("roe/hook").orElseThrow();
      assertThat(bot.bot().webhook().secret()).hasSize(64);
      assertThat(server.services().webhooks().orElseThrow().log().of(bot).failures())
          .map(DeliveryStats.Failed::outcome)
          .containsExactly("http_404");
    }
  }

  @Test
  void aMemberOfFormat3SignsInAndHasAllThatSheHad() throws IOException {
    try (TestServer server = serve("v3", "members.only=true")) {
      Http http = server.http();
      String token =
          http.post("/api/sign-in", null, "{\"name\": \"Ms Roe\", \"password\": \"tea at four\"}")
              .expect(200)
              .path("token")
              .asText();
      JsonNode me = http.get("/api/me", token).expect(200);
      assertThat(me.path("role").asText()).isEqualTo("organiser");
      assertThat(me.path("devices")).hasSize(2);
      assertThat(me.at("/bots/0/name").asText()).isEqualTo("roe/rook");
      assertThat(me.path("tournaments")).hasSize(2);
      String id = http.get("/api/tournaments?mine=true", token).expect(200).at("/0/id").asText();
      JsonNode week = http.get("/api/tournaments/" + id, token).expect(200);
      assertThat(week.path("group").asText()).isEqualTo("7b");
      assertThat(week.at("/requests/0/player").asText()).isEqualTo("club/late");
    }
  }
}
