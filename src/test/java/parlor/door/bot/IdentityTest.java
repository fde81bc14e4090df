package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Tokens;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Database;
import parlor.testing.Http;
import parlor.testing.TestServer;

/** Signing up, tokens, a bot's settings, and the conventions of every route. */
class IdentityTest extends BotCase {
  @ParameterizedTest
  @CsvSource({
    "'', [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    "%21%21, [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    "--My%20%20Bot_v2%21, my-bot-v2-[0-9a-f]{8}",
    "abcdefghijklmnopqrstuvwxyz, abcdefghijklmnopqrst-[0-9a-f]{8}"
  })
  void anAnonymousBotIsNamedAfterItsLabel(String label, String name) {
    JsonNode bot = http().post("/bot/anon?name=" + label, null, null).expect(201);
    assertThat(bot.get("token").asText()).matches("[0-9a-f]{32}");
    assertThat(bot.get("name").asText()).matches(name);
    assertThat(http().get("/bot/account", bot.get("token").asText()).expect(200))
        .isEqualTo(
            json(
                "{'team':'anon','name':'N','id':'bot:team:anon:N','games':['dicechess']}"
                    .replace("N", bot.get("name").asText())));
  }

  @Test
  void aRegisteredNameIsCheckedAndTakenOnce() {
    Function<String, Http.Answer> register =
        body -> http().post("/bot/register", null, body.replace('\'', '"'));
    List<Http.Answer> six = atOnce(6, () -> register.apply("{'team':'a','name':'b-1'}"));
    assertThat(six).extracting(Http.Answer::status).containsOnly(201, 409).containsOnlyOnce(201);
    assertThat(cause(register.apply("{'team':'a','name':'b-1'}"), 409))
        .isEqualTo("this bot identity is already taken");
    for (String team : List.of("anon", "house")) {
      assertThat(cause(register.apply("{'team':'" + team + "','name':'x'}"), 400))
          .isEqualTo("this team is reserved");
    }
    for (String name : List.of("", "Upper", "-dash", "a/b", "x".repeat(33))) {
      assertThat(cause(register.apply("{'team':'a','name':'" + name + "'}"), 400))
          .contains("match");
    }
    assertHas(
        register.apply("{'team':'a','name':'c','games':null,'unknown':1}").expect(201),
        "{'team':'a','name':'c','id':'bot:team:a:c','games':['dicechess']}");
  }

  @Test
  void aBrokenBodyIsToldFromAWrongOne() {
    assertThat(cause(http().post("/bot/register", null, null), 400))
        .startsWith("Malformed message body: ");
    assertThat(cause(http().post("/bot/register", null, "{"), 400))
        .startsWith("Malformed message body: ");
    assertThat(cause(http().post("/bot/register", null, "[]"), 400))
        .startsWith("Invalid message body: ");
    assertThat(cause(http().post("/bot/register", null, "{\"team\":\"a\"}"), 400))
        .isEqualTo("Invalid message body: \"name\" is missing.");
  }

  @Test
  void everyBotRouteWantsABotsToken() {
    String person = server.signUp("Ada").token();
    List<String> routes =
        server.services().network().routes().list().stream()
            .filter(
                route -> route.contains(" /bot/") && !route.matches(".*/(anon|register|webhook)"))
            .toList();
    assertThat(routes).hasSizeGreaterThan(20);
    for (String route : routes) {
      String[] parts = route.replace("{id}", "m1").split(" ", 2);
      for (String token : Arrays.asList(null, "0".repeat(32), person)) {
        Http.Answer answer = http().send(parts[0], parts[1], token, null);
        assertEmpty(answer, 401);
        assertThat(answer.header("WWW-Authenticate")).isEqualTo("Bearer realm=\"dicechess-bot\"");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"token", "capacity", "open-to-humans", "open-to-humans/leave"})
  void someRoutesAreForRegisteredBots(String route) {
    assertEmpty(anonymous().post("/bot/" + route), 403);
  }

  @ParameterizedTest
  @CsvSource({
    "GET, /bot/nothing",
    "GET, /bot/anon",
    "GET, /bot/games/",
    "POST, /games",
    "POST, /lobby/seeks",
    "POST, /lobby/play-bot",
    "GET, /games/m1/ws"
  })
  void anUnknownPathOrMethodIsAPlainNotFound(String method, String path) {
    Http.Answer answer = http().send(method, path, null, null);
    assertThat(answer.status()).isEqualTo(404);
    assertThat(answer.header("Content-Type")).startsWith("text/plain");
    assertThat(answer.text()).isEqualTo("Not found");
  }

  @ParameterizedTest
  @CsvSource({"POST", "GET", "DELETE"})
  void webhooksAreOffWhoeverAsks(String method) {
    assertThat(cause(http().send(method, "/bot/webhook", null, null), 503))
        .isEqualTo("webhooks are not enabled on this server");
  }

  @Test
  void whileWebhooksAreOffTheirStatisticsAreEmptyAndNoBotWakes() {
    BotClient bot = registered();
    assertEmpty(http().get("/bot/webhook/stats"), 401);
    assertEmpty(anonymous().get("/bot/webhook/stats"), 403);
    assertHas(bot.get("/bot/webhook/stats").expect(200), "{'lastFailure':null}");
    String wake = "/lobby/bots/" + bot.player() + "/wake";
    assertEmpty(bot.post(wake), 404);
    bot.post("/bot/open-to-humans").expect(200);
    assertThat(cause(bot.post(wake), 503)).contains("not enabled");
  }

  @Test
  void aNewTokenStopsTheOldOneAndItsStreams() {
    BotClient bot = registered();
    String game = bot.start("house/random");
    try (BotFeed events = bot.events();
        BotFeed play = bot.follow(game)) {
      play.expect("Snapshot");
      String fresh = bot.post("/bot/token").expect(200).get("token").asText();
      assertEmpty(bot.get("/bot/account"), 401);
      assertThat(events.rest()).extracting(BotFeed.Message::name).isSubsetOf("GameStart");
      assertThat(play.rest()).isEmpty();
      assertThat(texts(http().get("/bot/games", fresh).expect(200).get("games"), "gameId"))
          .containsExactly(game);
    }
  }

  @Test
  void capacityStartsAtOneAndLeavesAPlaceForPeople() {
    BotClient bot = registered();
    bot.start("house/random");
    assertThat(bot.get("/bot/capacity").expect(200))
        .isEqualTo(
            json(
                "{'maxConcurrentGames':1,'openToHumans':false,'ladderAllowance':1,'activeGames':1}"));
    bot.post("/bot/open-to-humans").expect(200);
    assertHas(bot.get("/bot/capacity").json(), "{'openToHumans':true,'ladderAllowance':1}");
    assertHas(
        bot.post("/bot/capacity", "{'maxConcurrentGames':'4'}").expect(200),
        "{'maxConcurrentGames':4,'ladderAllowance':3}");
    for (int wrong : List.of(0, 33)) {
      assertThat(cause(bot.post("/bot/capacity", "{'maxConcurrentGames':" + wrong + "}"), 400))
          .contains("from 1 to 32");
    }
  }

  @Test
  void aBotThatIsOpenToHumansIsListed() {
    BotClient bot = registered("connect4");
    Supplier<JsonNode> listed =
        () -> http().get("/lobby/bots?game=connect4").expect(200).get("bots");
    assertThat(listed.get()).isEmpty();
    assertThat(bot.post("/bot/open-to-humans", "{'description':'Likes corners'}").expect(200))
        .isEqualTo(json("{'openToHumans':true,'description':'Likes corners'}"));
    assertHas(
        listed.get().get(0),
        "{'team':'acme','rating':1500.0,'rd':350.0,'provisional':true,'description':'Likes corners','available':true}");
    assertThat(texts(http().get("/lobby/bots").json().get("bots"), "name"))
        .doesNotContain(bot.name());
    bot.start("house/random", "'game':'connect4'");
    assertHas(listed.get().get(0), "{'available':false}");
    assertThat(bot.post("/bot/open-to-humans/leave").expect(200))
        .isEqualTo(json("{'openToHumans':false,'description':'Likes corners'}"));
    assertThat(listed.get()).isEmpty();
    bot.post("/bot/open-to-humans", "{'description':'" + "🎲".repeat(200) + "'}").expect(200);
    bot.post("/bot/open-to-humans", "{'description':'" + "x".repeat(201) + "'}").expect(400);
    assertHas(bot.post("/bot/open-to-humans").expect(200), "{'description':null}");
  }

  @Test
  void aBotNamesItsGames() {
    JsonNode signedUp =
        http().post("/bot/anon?games=connect4,%20battleship,connect4", null, null).json();
    assertHas(signedUp, "{'games':['connect4','battleship']}");
    assertThat(cause(http().post("/bot/anon?games=conect4", null, null), 400))
        .contains("Did you mean \"connect4\"");
    BotClient bot = anonymous();
    assertThat(cause(bot.post("/bot/account", "{'games':[]}"), 400)).contains("at least one");
    assertHas(
        bot.post("/bot/account", "{'games':['tic-tac-toe']}").expect(200),
        "{'games':['tic-tac-toe']}");
    assertHas(bot.get("/bot/account").json(), "{'games':['tic-tac-toe']}");
  }

  @Test
  void tokensAndSettingsSurviveARestartAndOnlyHashesAreStored() throws IOException {
    BotClient anonymous = anonymous();
    BotClient registered = registered();
    registered.post("/bot/capacity", "{'maxConcurrentGames':7}").expect(200);
    server.restart(Duration.ofHours(1));
    anonymous.at(http()).get("/bot/account").expect(200);
    assertHas(registered.at(http()).get("/bot/capacity").json(), "{'maxConcurrentGames':7}");
    assertThat(Database.contents(server.data()))
        .contains(Tokens.hash(registered.token()))
        .doesNotContain(registered.token(), anonymous.token());
  }

  @Test
  void anAnonymousTokenExpiresADayAfterItsLastUse(@TempDir Path folder) {
    try (TestServer own = new TestServer(folder, "bots.keep-alive=7d")) {
      BotClient idle = BotClient.anonymous(own.http());
      BotClient used = BotClient.anonymous(own.http());
      BotClient listening = BotClient.anonymous(own.http());
      BotClient registered = BotClient.registered(own.http(), "acme", "old");
      Consumer<Duration> wait =
          span -> {
            own.time().freeze(span);
            own.advance(Duration.ZERO);
            // Writes take effect in order, so whatever the wait has changed shows after this.
            BotClient.anonymous(own.http());
          };
      try (BotFeed events = listening.events()) {
        assertThat(events.raw().status()).isEqualTo(200);
        wait.accept(Duration.ofHours(23));
        used.get("/bot/account").expect(200);
        wait.accept(Duration.ZERO);
        wait.accept(Duration.ofHours(2));
      }
      assertEmpty(idle.get("/bot/account"), 401);
      wait.accept(Duration.ofHours(21));
      Stream.of(used, listening, registered).forEach(bot -> bot.get("/bot/account").expect(200));
    }
  }

  @Test
  void creationsAreLimitedByTheMinuteAndFailuresCount(@TempDir Path folder) {
    try (TestServer own = new TestServer(folder, "limits.creations-per-minute=3")) {
      BotClient bot = BotClient.anonymous(own.http());
      own.http().post("/bot/register", null, "{}").expect(400);
      bot.challenge("acme/nobody").expect(404);
      for (String route : List.of("anon", "register", "challenge", "seeks")) {
        Http.Answer refused = bot.post("/bot/" + route, "{}");
        assertThat(cause(refused, 429)).contains("limits.creations-per-minute");
        assertThat(refused.header("Retry-After")).isEqualTo("20");
      }
      own.advance(Duration.ofSeconds(20));
      bot.start("house/random");
    }
  }
}
