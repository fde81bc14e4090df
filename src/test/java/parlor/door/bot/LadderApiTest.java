package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Accounts;
import parlor.rating.Rating;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.Play;
import parlor.testing.TestServer;

/** The ladder and the ratings, as bots and the page read them. */
class LadderApiTest {
  private static final String GAME = "tic-tac-toe";
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data, "ladder.interval=5s");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @Test
  void onlyARegisteredBotJoinsAndOnlyForAGameThatItPlays() {
    BotClient bot = BotClient.registered(server.http(), "club", "chess");
    assertThat(bot.post("/bot/ladder/join").expect(200).toString())
        .isEqualTo(
            "{\"onLadder\":true,\"glickoRating\":1500.0,\"glickoRd\":350.0,\"game\":\"dicechess\"}");
    assertThat(bot.get("/bots/club/chess").json().path("onLadder").asBoolean()).isTrue();
    assertThat(bot.post("/bot/ladder/leave").expect(200).path("onLadder").asBoolean()).isFalse();
    assertThat(bot.post("/bot/ladder/join?game=connect4").expect(400).asText())
        .contains("does not play connect4");
    assertThat(BotClient.anonymous(server.http()).post("/bot/ladder/join").status()).isEqualTo(403);
    assertThat(bot.get("/leaderboard?kind=bot").expect(400).asText())
        .contains("Did you mean \"bots\"?");
  }

  @Test
  void twoBotsOnTheLadderGetAGameAndARating() {
    BotClient one = BotClient.registered(server.http(), "club", "one", "connect4");
    BotClient two = BotClient.registered(server.http(), "club", "two", "connect4");
    one.post("/bot/ladder/join", "{'game': 'connect4'}").expect(200);
    two.post("/bot/ladder/join?game=connect4").expect(200);
    server.advance(Duration.ofSeconds(5));
    JsonNode game = await().until(one::games, games -> !games.isEmpty()).get(0);
    assertThat(game.path("timeControl").toString())
        .isEqualTo("{\"Fischer\":{\"initialSeconds\":300,\"incrementSeconds\":3}}");
    Play.moves(server.tableOf(game.path("gameId").asText()), 0, 1);
    one.resign(game.path("gameId").asText());
    JsonNode profile =
        await()
            .until(
                () -> two.get("/bots/club/two?game=connect4").json(),
                shown -> shown.path("rd").asDouble() < 350);
    assertThat(profile.path("rating").asInt()).isEqualTo(1662);
    assertThat(profile.path("provisional").asBoolean()).isTrue();
    assertThat(profile.at("/recent/0/rated").asBoolean()).isTrue();
    assertThat(one.get("/leaderboard?game=connect4").json().path("leaders")).isEmpty();
    assertThat(one.get("/api/ratings/connect4").json().findValuesAsText("player"))
        .containsExactly("club/two", "club/one");
  }

  @Test
  void theLeaderboardShowsSettledRatingsByKind() {
    Accounts.Issued person = Cup.person(server);
    Accounts.Issued bot = Cup.bot(server, GAME);
    Cup.create(server, "'rated': true, 'games_per_pairing': 21")
        .enter(person, bot)
        .order("start")
        .playOut(Cup::firstWins);
    Http http = server.http();
    JsonNode leaders = http.get("/leaderboard?kind=all&game=" + GAME).expect(200).path("leaders");
    assertThat(
            leaders
                .valueStream()
                .map(
                    row ->
                        row.path("rank")
                            + " "
                            + row.path("kind").asText()
                            + " "
                            + row.path("team")
                            + " "
                            + row.path("wins")
                            + "/"
                            + row.path("games")))
        .containsExactly("1 player null 11/21", "2 bot \"club\" 10/21");
    assertThat(http.get("/leaderboard?game=" + GAME).json().findValuesAsText("name"))
        .containsExactly(bot.account().bot().name());
    assertThat(http.get("/leaderboard?kind=players&game=" + GAME).json().findValuesAsText("name"))
        .containsExactly(person.account().name());

    JsonNode player =
        http.get("/api/ratings/" + GAME + "/history?player=" + bot.account().name()).expect(200);
    assertThat(player.path("history")).hasSize(21);
    assertThat(player.at("/history/20/rating")).isEqualTo(leaders.at("/1/rating"));
    http.get("/api/ratings/" + GAME + "/history?player=nobody").expect(404);
    Rating rating = server.services().competitions().ratings().of(GAME, bot.account().id());
    assertThat(server.services().store().resultsStore().history(rating, 10).join())
        .map(Rating.Point::number)
        .containsExactly(10, 20, 21);
  }

  @Test
  void aTournamentMatchArrivesLikeAnyOtherAndItsPlaceIsNotOnOffer() {
    BotClient bot = BotClient.registered(server.http(), "club", "entrant", GAME);
    bot.post("/bot/open-to-humans").expect(200);
    Cup cup = Cup.create(server, "'house': ['house/greedy']");
    try (BotFeed events = bot.events()) {
      cup.post("join", bot.token(), null).expect(204);
      assertThat(bot.get("/lobby/bots?game=" + GAME).json().at("/bots/0/available").toString())
          .isEqualTo("false");
      assertThat(bot.challenge("house/greedy", "'game':'tic-tac-toe'").expect(409).asText())
          .contains("kept for the tournament");
      cup.order("start");
      for (int match = 0; match < 2; match++) {
        BotClient.playOut(
            events.expect("GameStart").path("gameId").asText(), new Random(match), bot);
      }
    }
    assertThat(Cup.matches(cup.finished())).hasSize(2);
  }
}
