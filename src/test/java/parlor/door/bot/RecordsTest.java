package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.testing.BotClient;
import parlor.testing.BotFeed;
import parlor.testing.Http;
import parlor.testing.HttpSeat;

/** What anyone may read: live games, finished ones and profiles. */
class RecordsTest extends BotCase {
  @Test
  void aFinishedGameStaysReadableForGood() {
    Pair played = pair().seeded();
    String id = played.id();
    played.play(random);
    assertEmpty(http().get("/games/" + id + "/history"), 404);
    played.white().resign(id);
    JsonNode state = http().get("/games/" + id).expect(200);
    String finishedAt = Instant.ofEpochMilli(server.time().date()).toString();
    server.restart(Duration.ofHours(1));
    BotClient white = played.white().at(http());

    assertThat(http().get("/games/" + id).json()).isEqualTo(state);
    assertThat(white.games()).isEmpty();
    try (BotFeed feed = white.follow(id)) {
      JsonNode snapshot = feed.expect("Snapshot");
      assertThat(snapshot.at("/state/status")).isEqualTo(state.get("status"));
      assertFair(state.get("commit").asText(), feed.expect("GameEnded"), snapshot.get("history"));
      assertThat(feed.next()).isNull();
    }
    assertHas(
        http().get("/games/" + id + "/moves").json(), "{'dicePending':false,'legalMoves':{}}");
    assertHas(white.move(id, List.of("e2e4")).expect(409), "{'reason':'game is over'}");
    white.seed(id, WHITE_SEED);
    white.resign(id);

    Http.Answer answer = http().get("/games/" + id + "/history");
    assertThat(answer.header("Cache-Control")).isEqualTo("public, max-age=300");
    JsonNode history = answer.expect(200);
    assertHas(
        history,
        "{'gameId':'%s','players':%s,'rated':false,'timeControl':{'Unlimited':{}},'result':-1,'termination':'resign','finishedAt':'%s','initialDfen':'%s'}"
            .formatted(id, state.get("players"), finishedAt, START));
    assertHas(history.at("/turns/0"), "{'turnNumber':1,'activeColor':'White'}");
    assertThat(history.at("/turns/0").fieldNames())
        .toIterable()
        .containsOnly("turnNumber", "activeColor", "dice", "moves", "fenAfter");
    assertFair(
        history.at("/fairness/commit").asText(), history.get("fairness"), history.get("turns"));
  }

  @Test
  void aBotThatPollsLearnsTheTurnsSoFarAndFindsAGameThatItMissed() {
    Pair game = pair().seeded();
    game.play(random);
    game.play(random);
    JsonNode polled = game.black().get("/bot/game/" + game.id() + "/snapshot").expect(200);
    assertThat(polled.get("history")).hasSizeGreaterThan(1);
    try (BotFeed feed = game.black().follow(game.id())) {
      assertThat(feed.expect("Snapshot")).isEqualTo(polled);
    }
    game.white().resign(game.id());
    assertThat(
            http()
                .get("/api/matches?player=" + game.black().player())
                .expect(200)
                .findValuesAsText("id"))
        .contains(game.id());
  }

  @Test
  void anAbortedGameHasAStateButNoHistory() {
    String id = pair().id();
    table(id).abort().join();
    http().get("/games/" + id).expect(200);
    assertEmpty(http().get("/games/" + id + "/history"), 404);
  }

  @Test
  void theListHoldsTheFiftyLiveGamesThatAreFurthestOn() {
    int before = http().get("/games").json().get("total").asInt();
    Pair ahead = pair().seeded();
    IntStream.range(0, 50).forEach(unused -> ahead.white().start("house/random"));
    JsonNode list = http().get("/games").expect(200);
    assertThat(list.get("total").asInt()).isEqualTo(before + 51);
    assertThat(list.get("games")).hasSize(50);
    JsonNode first = list.at("/games/0");
    assertHas(first, "{'gameId':'" + ahead.id() + "'}");
    for (String field :
        List.of(
            "players", "timeControl", "activeSeat", "dicePending", "clocks", "version", "dfen")) {
      assertThat(first.get(field)).isEqualTo(ahead.state().get(field));
    }
  }

  @Test
  void aPrivateGameOpensOnlyToItsTokens() {
    HttpSeat seat = HttpSeat.create(http(), "{'game':'dicechess','name':'Ada'}");
    assertThat(texts(http().get("/games").json().get("games"), "gameId")).doesNotContain(seat.id());
    // With lucky dice the house has won by now, which ends it as well.
    seat.post("/forfeit", null);
    for (String route : List.of("", "/moves", "/history")) {
      String path = "/games/" + seat.id() + route;
      assertEmpty(http().get(path), 404);
      assertEmpty(anonymous().get(path), 404);
      assertEmpty(http().get("/games/m999999" + route), 404);
      http().get(path, seat.token()).expect(200);
      http().get(path + "?token=" + seat.reply().get("watch").asText()).expect(200);
    }
    Http.Answer history = http().get("/games/" + seat.id() + "/history", seat.token());
    assertThat(history.header("Cache-Control")).isEqualTo("no-store");
    assertHas(
        history.json(),
        "{'players':{'white':{'kind':'Human','name':null},'black':{'kind':'Bot','name':'house greedy'}}}");
  }

  @Test
  void aProfileCountsEveryPublicGameAndListsTheLastTwenty() {
    BotClient bot = registered("dicechess", "connect4");
    String path = "/bots/" + bot.player();
    assertHas(
        http().get(path).expect(200),
        "{'team':'acme','rating':1500.0,'rd':350.0,'provisional':true,'onLadder':false,'games':0,'opponents':[],'recent':[]}");
    IntStream.range(0, 20).forEach(unused -> bot.resign(bot.start("house/random")));
    bot.resign(bot.start("house/random", "'game':'connect4'"));
    bot.resign(bot.post("/api/games", "{'game':'dicechess'}").json().get("id").asText());
    for (String name : List.of("Ada", "Bob")) {
      server.advance(Duration.ofSeconds(1));
      HttpSeat person =
          HttpSeat.create(
              http(),
              "{'game':'dicechess','private':false,'seats':['open','open'],'name':'" + name + "'}");
      bot.post("/api/invites/" + person.reply().at("/invites/1").asText(), "{}").expect(200);
      person.post("/forfeit", null).expect(204);
    }
    String now = Instant.ofEpochMilli(server.time().date()).toString();
    table(bot.start("house/greedy")).abort().join();

    JsonNode profile = http().get(path).json();
    assertHas(profile, "{'games':22,'wins':2,'draws':0,'losses':20}");
    assertThat(profile.get("opponents")).hasSize(2);
    assertThat(profile.at("/opponents/0"))
        .isEqualTo(
            json(
                "{'opponent':{'kind':'Human','name':null},'team':null,'botName':null,'games':2,'wins':2,'draws':0,'losses':0,'lastPlayedAt':'"
                    + now
                    + "'}"));
    assertHas(
        profile.at("/opponents/1"),
        "{'opponent':{'kind':'Bot','name':'house random'},'team':'house','botName':'random','losses':20}");
    assertThat(texts(profile.get("recent"), "result"))
        .hasSize(20)
        .startsWith("unknown", "win", "win", "loss");
    assertHas(
        profile.at("/recent/1"),
        "{'seat':'Black','opponent':{'kind':'Human','name':null},'rated':false,'termination':'resign','finishedAt':'"
            + now
            + "'}");
    assertHas(http().get(path + "?game=connect4").json(), "{'games':1,'losses':1}");
    for (String unregistered : List.of(anonymous().player(), "house/greedy", "acme/nobody")) {
      assertEmpty(http().get("/bots/" + unregistered), 404);
    }
  }
}
