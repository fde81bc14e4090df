package parlor.door.api.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;

/** A request for a seat that is sent again, because its answer was lost. */
class RetryKeyTest extends LobbyCase {
  private String invite(HttpSeat host) {
    return "/api/invites/" + host.reply().at("/invites/1").asText();
  }

  @Test
  void anInviteGivesItsSeatAgainOnlyForTheFirstKeyAndAfterARestart() {
    String path = invite(create("{'game':'connect4','seats':['open','open']}"));
    JsonNode first = post(path, null, "{'name':'Ben'," + KEY + "}").expect(200);
    restart();
    assertThat(post(path, null, "{" + KEY + "}").expect(200)).isEqualTo(first);
    post(path, null, "{'name':'Ben'}").expect(404);
    post(path, null, "{'name':'Ben','retry_key':'another key, as long as that'}").expect(404);
    post(path, account("Eve"), "{" + KEY + "}").expect(404);
    assertThat(
            detail(first.path("table").asText(), first.path("token").asText()).path("seat").asInt())
        .isOne();
  }

  @Test
  void aKeyCannotBeAddedAfterwardsNorBeShort() {
    String path = invite(create("{'game':'connect4','seats':['open','open']}"));
    assertThat(post(path, null, "{'retry_key':'1'}").expect(400).path("message").asText())
        .contains("retry_key", "16");
    post(path, null, "{'name':'Ben'}").expect(200);
    post(path, null, "{'name':'Ben'," + KEY + "}").expect(404);
  }

  @Test
  void retriesThatOvertakeEachOtherGetOneTableAndOneSeat() {
    List<JsonNode> made =
        atOnce("/api/games", "{'game':'connect4','seats':['open','open']," + KEY + "}");
    assertThat(made).containsOnly(made.get(0));
    assertThat(server.services().play().liveCount()).isOne();
    List<JsonNode> joined = atOnce(invite(HttpSeat.of(http, made.get(0))), "{" + KEY + "}");
    assertThat(joined).containsOnly(joined.get(0));
    assertThat(joined.get(0).path("token")).isNotEqualTo(made.get(0).path("token"));
  }

  private List<JsonNode> atOnce(String path, String body) {
    return Stream.generate(
            () ->
                CompletableFuture.supplyAsync(
                    () -> post(path, null, body).expect(200), task -> new Thread(task).start()))
        .limit(8)
        .toList()
        .stream()
        .map(CompletableFuture::join)
        .toList();
  }

  @Test
  void aHostsOwnInviteGivesTheHostsSeatAndStaysUnused() {
    String ada = account("Ada");
    HttpSeat host =
        HttpSeat.of(
            http,
            post("/api/games", ada, "{'game':'connect4','seats':['open','open']}").expect(200));
    for (String token : List.of(ada, host.token())) {
      assertThat(http.get(invite(host), token).expect(200).path("seat").toString()).isEqualTo("0");
      assertThat(post(invite(host), token, null).expect(200).path("seat").toString())
          .isEqualTo("0");
    }
    assertThat(http.get(invite(host)).expect(200).path("seat").isNull()).isTrue();
    assertThat(host.invite(1, "Ben").seat()).isOne();
  }

  @Test
  void aGuestEntersATournamentOnce() {
    Cup cup = Cup.create(server, "");
    JsonNode first = cup.post("join", null, "{'name':'Ann'," + KEY + "}").expect(200);
    cup.guest("Ben");
    cup.order("start");
    assertThat(cup.post("join", null, "{'name':'Ann'," + KEY + "}").expect(200)).isEqualTo(first);
    assertThat(cup.get().path("standings")).hasSize(2);
  }

  @Test
  void theLobbysRoutesAnswerARetryAlike() {
    BotClient bot = openBot("connect4");
    bot.post("/bot/capacity", "{'maxConcurrentGames':4}").expect(200);
    account("Bo");
    String seek = bot.post("/bot/seeks", "{'game':'connect4'}").expect(201).path("seekId").asText();
    Map.of(
            "/api/seeks/" + seek + "/accept",
            "",
            "/api/lobby/wait",
            "",
            "/api/challenges?bot",
            "'opponent':'acme/rook',",
            "/api/challenges",
            "'opponent':'Bo',")
        .forEach(
            (path, fields) -> {
              String body = "{'game':'connect4'," + fields + KEY + "}";
              assertThat(post(path, null, body).expect(200))
                  .isEqualTo(post(path, null, body).expect(200));
            });
    assertThat(server.services().play().liveCount()).isEqualTo(2);
  }
}
