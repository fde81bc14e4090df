package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import parlor.base.AddressQuota;
import parlor.games.dicechess.DiceChess;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Http;
import parlor.testing.HttpStream;

/** What the bots that were written for the Dice Chess platform do, and rely on. */
class ExistingClientsTest extends BotCase {
  private static final Map<String, List<String>> REQUIRED_FIELDS =
      Map.of(
          "Snapshot", List.of("v", "state"),
          "DiceRolled", List.of("v", "seat", "dice", "dfen"),
          "TurnPlayed", List.of("v", "seat", "moves", "fenAfter"),
          "Rejected", List.of("v", "seat", "reason"),
          "GameEnded", List.of("v", "over"));

  private final BotClient bot = anonymous();

  @Test
  void greedyHasAcceptedBeforeThePollThatWouldChallengeAgain() {
    bot.challenge("house/greedy", "'timeControl':{'Unlimited':{}}").expect(201);
    assertThat(bot.games()).hasSize(1);
  }

  @Test
  void aPollingStarterSeedsLateReadsWithoutATokenAndSeesItsGameLeaveTheList() {
    String game = bot.start("house/greedy");
    server.advance(Duration.ofSeconds(5));
    for (JsonNode games = bot.games(); !games.isEmpty(); games = bot.games()) {
      JsonNode entry = games.get(0);
      if (entry.get("dicePending").asBoolean()
          && entry.get("activeSeat").equals(entry.get("seat"))) {
        bot.seed(game, "a seed that comes after the roll");
        JsonNode state = http().get("/games/" + game).expect(200);
        JsonNode tree = http().get("/games/" + game + "/moves").expect(200).get("legalMoves");
        assertThat(state.get("legalMoves")).isIn(tree, NullNode.getInstance());
        assertOnlyMoves(tree);
        bot.move(game, BotClient.anyTurn(tree, random)).expect(200);
      }
    }
    JsonNode end = http().get("/games/" + game).expect(200);
    assertThat(end.get("status").has("Ended")).isTrue();
    assertHas(end, "{'clientSeeds':{'white':'" + bot.id() + "','black':'bot:team:house:greedy'}}");
    assertFair(
        end.get("commit").asText(),
        end,
        http().get("/games/" + game + "/history").json().get("turns"));
  }

  private static void assertOnlyMoves(JsonNode tree) {
    tree.forEachEntry(
        (move, rest) -> {
          if (!move.matches("([a-h][1-8]){2}[qrbn]?") || !rest.isObject()) {
            throw new AssertionError("not a move: " + move);
          }
          assertOnlyMoves(rest);
        });
  }

  @Test
  void everyBodyIsJsonOrEmptyAndNoPostNeedsOne() {
    BotClient caller = registered();
    String game = caller.start("house/random");
    List<String> routes =
        server.services().network().routes().list().stream()
            .filter(
                route ->
                    route.matches("\\w+ /(bot|bots|games|lobby)(/.*)?")
                        && !route.matches(".*/(stream|token).*"))
            .toList();
    assertThat(routes).hasSizeGreaterThan(25);
    for (String route : routes) {
      String[] parts = route.replaceAll("\\{\\w+}", game).split(" ", 2);
      Http.Answer answer = http().send(parts[0], parts[1], caller.token(), null);
      assertThat(answer.status() < 500 || route.contains("webhook")).as(route).isTrue();
      if (!answer.text().isEmpty()) {
        assertThat(answer.header("Content-Type")).as(route).isEqualTo("application/json");
        assertThat(answer.json().isTextual()).as(route).isEqualTo(answer.status() >= 400);
      }
    }
  }

  @Test
  void aRetriedMoveWithNoVersionIsAHarmlessConflict() {
    Pair game = pairAt("4k3/p7/8/8/8/8/P7/4K3 w - - 0 9 PPP", 1, 1, 1);
    List<String> moves = List.of("a2a3", "a3a4", "a4a5");
    game.white().move(game.id(), moves).expect(200);
    JsonNode state = game.state();
    game.white().move(game.id(), moves).expect(409);
    assertThat(game.state()).isEqualTo(state);
  }

  @Test
  void selfPlayFindsItsChallengeWhileTheTargetIsOffline() {
    BotClient other = anonymous();
    JsonNode challenge = bot.challenge(other.player()).expect(201);
    assertHas(challenge, "{'targetOnline':false}");
    assertThat(other.get("/bot/challenges").json().at("/in/0/id")).isEqualTo(challenge.get("id"));
  }

  @Test
  void theStreamingBotFindsItsSeatAndAPendingRollAndDecodesEveryLine() {
    BotClient other = anonymous();
    String game;
    try (BotFeed events = bot.events()) {
      other.challenge(bot.player()).expect(201);
      bot.post(
              "/bot/challenge/" + events.expect("ChallengeReceived").get("id").asText() + "/accept")
          .expect(201);
      game = events.expect("GameStart").get("gameId").asText();
    }
    Pair pair = new Pair(game, other, bot).seeded();
    assertHas(bot.games().get(0), "{'gameId':'" + game + "','seat':'Black'}");
    try (BotFeed feed = bot.follow(game)) {
      JsonNode snapshot = feed.expect("Snapshot");
      assertHas(snapshot.get("state"), "{'dicePending':true,'status':{'Active':{}}}");
      assertThat(snapshot.at("/state/dfen").asText()).matches("(\\S+ ){6}(?i)[pnbrqk]{3}");
      pair.waiter().move(game, List.of()).expect(409);
      pair.play(random);
      other.resign(game);
      List<BotFeed.Message> lines = feed.rest();
      assertThat(lines)
          .extracting(BotFeed.Message::name)
          .containsOnly("Rejected", "TurnPlayed", "DiceRolled", "GameEnded");
      for (BotFeed.Message line : lines) {
        assertThat(REQUIRED_FIELDS.get(line.name())).allMatch(line.body()::hasNonNull);
        assertThat(line.body().path("seat").asText("White")).isIn("White", "Black");
      }
      assertThat(
              lines.stream()
                  .filter(line -> !line.name().equals("Rejected"))
                  .map(BotFeed.Message::v))
          .isSorted()
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aBotThatStopsOnlyOnGameEndedGetsItAfterTheEnd() {
    String game = bot.start("house/random");
    bot.resign(game);
    server.advance(Duration.ofMinutes(5));
    try (BotFeed feed = bot.follow(game)) {
      assertThat(feed.rest())
          .extracting(BotFeed.Message::name)
          .containsExactly("Snapshot", "GameEnded");
    }
  }

  @Test
  void aGameStreamIsNeverSilentForAMinuteAndDroppingItCostsNothing() throws IOException {
    Pair game = pair().seeded();
    try (BotFeed feed = game.white().follow(game.id())) {
      feed.expect("Snapshot");
      server.advance(Duration.ofSeconds(25));
      assertThat(feed.raw().line()).isEmpty();
    }
    server.advance(Duration.ofSeconds(90));
    game.play(random);
  }

  @Test
  void aStoppingServerClosesStreamsCleanlyAndTheGameIsThereToResume() {
    String game = bot.start("house/random", "'game':'connect4'");
    try (BotFeed feed = bot.follow(game)) {
      JsonNode snapshot = feed.expect("Snapshot");
      server.restart(Duration.ofMinutes(1));
      assertThat(feed.next()).isNull();
      assertThat(texts(bot.at(http()).games(), "gameId")).containsExactly(game);
      assertThat(bot.at(http()).state(game)).isEqualTo(snapshot.get("state"));
    }
  }

  @Test
  void aTurnLimitOfTheConfigIsShownInWholeSeconds() {
    Plan plan =
        Plan.of(
            DiceChess.ID,
            List.of(account(bot).botPlayer(), Player.house("random")),
            TimeControl.perMove(Duration.ofMillis(2_500)));
    server.open(plan, AddressQuota.NO_ADDRESS).join();
    assertHas(bot.games().get(0), "{'timeControl':{'PerMove':{'secondsPerMove':2}}}");
  }

  @Test
  void aGameIsListedByTheTimeOfItsGameStartEvenBeforeTheAcceptIsAnswered() {
    BotClient other = anonymous();
    try (BotFeed events = bot.events()) {
      for (int round = 0; round < 20; round++) {
        String id = bot.challenge(other.player()).expect(201).get("id").asText();
        CompletableFuture<Http.Answer> accept =
            CompletableFuture.supplyAsync(() -> other.post("/bot/challenge/" + id + "/accept"));
        String game = events.expect("GameStart").get("gameId").asText();
        assertThat(texts(bot.games(), "gameId")).containsExactly(game);
        accept.join().expect(201);
        bot.resign(game);
      }
    }
  }

  @Test
  void aStreamIsPlainForAClientThatOffersCompression() throws IOException {
    String path = "/bot/game/stream/" + bot.start("house/random");
    String token = "Authorization: Bearer " + bot.token();
    try (HttpStream stream =
        new HttpStream(server.httpPort(), path, token, "Accept-Encoding: gzip, deflate, br")) {
      assertThat(stream.header("Content-Encoding")).isNull();
      assertThat(stream.line()).startsWith("{\"Snapshot\":");
    }
  }
}
