package parlor.door.api.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import parlor.testing.BotClient;
import parlor.testing.LineClient;
import parlor.testing.Sse;

/** Waiting for anyone, seeks, and challenges to bots. */
class FindingPlayersTest extends LobbyCase {
  private static final String BLITZ = ",'clock':{'bank':180,'increment':2}";

  private String waitAs(String name, String more) {
    return post("/api/lobby/wait", null, "{'game':'connect4','name':'" + name + "'" + more + "}")
        .expect(200)
        .path("token")
        .asText();
  }

  private JsonNode lobby(String token) {
    return http.get("/api/lobby", token).expect(200);
  }

  @Test
  void aGuestWhoWaitsMeetsATelnetPlayer() {
    String ann = waitAs("Ann", "");
    assertThat(lobby(null).at("/waiting/0/ready/0").asText()).isEqualTo("Ann");
    Sse stream = open();
    stream.subscribe("me", "overview", ann).expect(204);
    try (LineClient ben = LineClient.telnet(server.telnetPort()).hello().login("Ben")) {
      ben.ok("lobby.subscribe {'game':'connect4'}");
      ben.ok("lobby.ready");
      stream.expect("activity");
      assertThat(activity(ann).at("/matches/0/seat_names").toString())
          .isEqualTo("[\"Ann\",\"Ben\"]");
      assertThat(activity(ann).path("waiting").isNull()).isTrue();
      assertThat(lobby(null).path("waiting")).isEmpty();
    }
  }

  @Test
  void thoseWhoWantTheSameClockMeet() {
    String ann = waitAs("Ann", BLITZ);
    String ben = waitAs("Ben", "");
    assertThat(lobby(null).path("waiting").findValuesAsText("usual_clock"))
        .containsExactly("false", "true");
    String cy = waitAs("Cy", BLITZ);
    assertThat(tablesOf(cy)).hasSize(1).isEqualTo(tablesOf(ann));
    assertThat(detail(tablesOf(cy).get(0), cy).path("clock"))
        .isEqualTo(LineClient.json("{'bank':180,'increment':2}"));
    assertThat(tablesOf(ben)).isEmpty();
  }

  @Test
  void aWaitLastsWhileItIsAskedAfterAndCanBeEnded() {
    String ann = waitAs("Ann", "");
    for (int reads = 0; reads < 3; reads++) {
      server.advance(Duration.ofSeconds(15));
      assertThat(activity(ann).at("/waiting/game").asText()).isEqualTo("connect4");
    }
    server.advance(Duration.ofSeconds(21));
    String ben = waitAs("Ben", "");
    assertThat(tablesOf(ben)).isEmpty();
    http.send("DELETE", "/api/lobby/wait", ben, null).expect(204);
    assertThat(lobby(null).path("waiting")).isEmpty();
  }

  @Test
  void anAccountWaitsInOnePlaceAndNeverMeetsItself() {
    String ada = account("Ada");
    post("/api/lobby/wait", ada, "{'game':'connect4'}").expect(200);
    post("/api/lobby/wait", ada, "{'game':'connect4'}").expect(200);
    post("/api/lobby/wait", ada, "{'game':'battleship'}").expect(200);
    assertThat(lobby(null).path("waiting").findValuesAsText("game")).containsExactly("battleship");
    assertThat(tablesOf(ada)).isEmpty();
  }

  @Test
  void aGameForManyCountsDown() {
    String ada = account("Ada");
    post("/api/lobby/wait", ada, "{'game':'liars-dice'}").expect(200);
    post("/api/lobby/wait", null, "{'game':'liars-dice'}").expect(200);
    post("/api/lobby/wait", null, "{'game':'liars-dice'}").expect(200);
    assertThat(activity(ada).at("/waiting/starts_in").asInt()).isEqualTo(10);
    server.advance(Duration.ofSeconds(10));
    soon(() -> tablesOf(ada).size() == 1);
  }

  @Test
  void aPersonTakesABotsSeekOnce() {
    BotClient bot = BotClient.anonymous(http, "connect4");
    bot.post("/bot/seeks", "{'game':'connect4'}").expect(201);
    JsonNode seek = lobby(null).at("/seeks/0");
    assertThat(seek.path("clock")).isEqualTo(LineClient.json("{'bank':600,'increment':10}"));
    String path = "/api/seeks/" + seek.path("id").asText() + "/accept";
    post(path, BotClient.anonymous(http, "connect4").token(), null).expect(403);
    JsonNode taken = post(path, null, "{'name':'Ann'}").expect(200);
    assertThat(tablesOf(taken.path("token").asText()))
        .containsExactly(taken.path("table").asText());
    assertThat(bot.games()).hasSize(1);
    assertThat(post(path, null, null).expect(409).path("message").asText()).contains("taken");
  }

  @Test
  void onlyABotThatIsOpenToHumansIsChallengedAndItsLimitShows() {
    BotClient.registered(http, "acme", "shy", "connect4");
    post("/api/challenges", null, "{'game':'connect4','opponent':'acme/shy'}").expect(404);
    openBot("connect4");
    JsonNode made =
        post("/api/challenges", null, "{'game':'connect4','opponent':'acme/rook','seat':1}")
            .expect(200);
    JsonNode table = detail(made.path("table").asText(), made.path("token").asText());
    assertThat(table.path("seat").asInt()).isOne();
    assertThat(table.path("turn_limit").asInt()).isEqualTo(120);
  }

  @Test
  void aBankRunsOutAndIsNoTurnLimit() {
    assertThat(
            post("/api/games", null, "{'game':'connect4','turn_limit':5" + BLITZ + "}")
                .expect(400)
                .path("message")
                .asText())
        .contains("cannot go with");
    Pair pair = pair("connect4", "'clock':{'bank':10,'increment':2}");
    server.advance(Duration.ofSeconds(9));
    pair.play(0, 1);
    server.advance(Duration.ofMillis(2_900));
    assertThat(tablesOf(pair.ann().token())).hasSize(1);
    server.advance(Duration.ofMillis(200));
    soon(() -> tablesOf(pair.ann().token()).isEmpty());
  }

  @Test
  void onlyAccountsSeeWhoElseIsOnline() {
    String ada = account("Ada");
    activity(account("Bo"));
    account("Cy");
    activity(ada);
    assertThat(lobby(ada).path("players").toString()).isEqualTo("[\"Bo\"]");
    assertThat(lobby(null).path("players")).isEmpty();
  }
}
