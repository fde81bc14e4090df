package parlor.door.line.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.text.Normalizer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.base.Json;
import parlor.door.line.SharedServerRig;
import parlor.match.Series;
import parlor.testing.BotClient;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.LineClient.Evt;
import parlor.testing.Transport;

@ParameterizedClass
@EnumSource(Transport.class)
class LobbyTest extends SharedServerRig {
  LobbyTest(Transport transport) {
    super(transport);
  }

  private static String subscribe(String game, String room) {
    return "lobby.subscribe " + Json.object().put("game", game).put("room", room);
  }

  private static void expectLobby(
      LineClient client, List<LineClient> players, List<LineClient> ready) {
    JsonNode roster = client.expect("lobby.update").data();
    assertThat(List.of(roster.path("players"), roster.path("ready")))
        .containsExactly(namesOf(players), namesOf(ready));
  }

  private static JsonNode namesOf(List<LineClient> clients) {
    return Json.tree(clients.stream().map(LineClient::name).toList());
  }

  @Test
  void everyoneHearsOfEachChangeAndTheFirstReadyHasSeatZero() {
    LineClient idle = guest();
    LineClient ada = guest();
    LineClient bob = guest();
    idle.ok(subscribe("connect4", null));
    idle.expect(
        "lobby.update", "{'players': ['" + idle.name() + "'], 'ready': [], 'min': 2, 'max': 2}");
    ada.ok(subscribe("connect4", null));
    bob.ok(subscribe("connect4", null));
    bob.ok("lobby.ready");
    bob.ok("lobby.ready");
    ada.ok("lobby.ready");

    List<LineClient> all = List.of(idle, ada, bob);
    expectLobby(idle, List.of(idle, ada), List.of());
    expectLobby(idle, all, List.of());
    expectLobby(idle, all, List.of(bob));
    expectLobby(idle, all, List.of(bob, ada));
    expectLobby(idle, List.of(idle), List.of());
    assertThat(ada.until("game.match_started").text("to_move")).isEqualTo(bob.name());
    idle.ok("lobby.leave");
    idle.refused("AUTH_FAILED", "lobby.ready");
    for (String command : List.of("subscribe", "ready", "leave", "play", "join")) {
      ada.refused("IN_MATCH", "lobby." + command + " {'game': 'connect4'}");
    }
  }

  @Test
  void anUnknownGameIsAnsweredWithTheNearest() {
    LineClient ada = guest();
    ada.refused("AUTH_FAILED", "lobby.ready");
    assertThat(ada.refused("UNKNOWN_GAME", subscribe("Battleships", null)))
        .contains("Did you mean \"battleship\"", "lobby.subscribe {\"game\": \"battleship\"}");
    assertThat(ada.refused("UNKNOWN_GAME", "lobby.play {'game': 'go'}")).contains("connect4");
    assertThat(ada.refused("UNKNOWN_GAME", "lobby.subscribe")).contains("\"game\" is missing");
  }

  @Test
  void aRoomIsPrivateAndHoldsOneTable() {
    String room = unique("Küche ");
    LineClient ada = guest();
    LineClient bob = guest();
    LineClient cy = guest();
    ada.ok(subscribe("tic-tac-toe", room));
    bob.ok(subscribe("tic-tac-toe", " " + Normalizer.normalize(room, Normalizer.Form.NFD)));
    cy.refused("LOBBY_FULL", subscribe("tic-tac-toe", room));
    cy.refused("BAD_REQUEST", subscribe("tic-tac-toe", "a\nb"));
    cy.ok(subscribe("connect4", room));
    expectLobby(cy, List.of(cy), List.of());
    ada.ok("lobby.ready");
    bob.ok("lobby.ready");
    assertThat(bob.until("game.match_started").text("watch")).contains("?token=");
  }

  @Test
  void oneAddressTakesHalfOfAPublicLobby() {
    List<LineClient> crowd = Stream.generate(this::connect).limit(256).toList();
    for (LineClient client : crowd) {
      client.send(
          "REQ 1 session.hello {\"version\": 1}",
          "REQ 2 session.login {\"player\": \"" + unique("n") + "\"}",
          "REQ 3 " + subscribe("dicechess", null));
    }
    for (LineClient client : crowd) {
      assertThat(Stream.generate(client::answer).limit(3)).allMatch(res -> res.error() == null);
    }
    assertThat(guest().refused("LOBBY_FULL", subscribe("dicechess", null)))
        .contains("Your address has 256");
  }

  @Test
  void readyAfterAMatchIsARematch() {
    LineClient ada = guest();
    LineClient bob = guest();
    start("tic-tac-toe", ada, bob);
    String first = ada.match();
    ada.ok(first + " game.forfeit");
    expectResult(bob, "WIN", "forfeit");
    bob.ok("lobby.ready");
    ada.ok("lobby.ready");
    Evt second = ada.until("game.match_started");
    assertThat(second.match()).isNotEqualTo(first);
    assertThat(second.text("to_move")).isEqualTo(bob.name());
  }

  @Test
  void theCountdownRunsWhileEnoughAreReady() {
    String room = unique("room");
    List<LineClient> all = Stream.generate(this::guest).limit(5).toList();
    LineClient ada = all.get(0);
    meet("liars-dice", room, ada, all.get(1), all.get(2));
    assertThat(ada.until("lobby.countdown").text("seconds")).isEqualTo("10");
    all.get(2).hangUp();
    expectLobby(ada, all.subList(0, 2), all.subList(0, 2));
    server().advance(Duration.ofSeconds(10));
    assertThat(ada.drain()).isEmpty();

    meet("liars-dice", room, all.get(3));
    server().advance(Duration.ofSeconds(4));
    meet("liars-dice", room, all.get(4));
    assertThat(all.get(4).until("lobby.countdown").text("seconds")).isEqualTo("6");
    server().advance(Duration.ofSeconds(6));
    assertThat(ada.until("game.match_started").data().path("participants"))
        .isEqualTo(namesOf(List.of(ada, all.get(1), all.get(3), all.get(4))));
  }

  @Test
  void aFullTableDoesNotWaitForTheCountdown() {
    LineClient[] nine = Stream.generate(this::guest).limit(9).toArray(LineClient[]::new);
    meet("liars-dice", unique("room"), nine);
    assertThat(nine[0].until("game.match_started").data().path("participants")).hasSize(9);
  }

  @Test
  void subscribeAndReadySentAgainAfterADropMakeOneMatch() {
    String room = unique("room");
    LineClient ada = guest();
    LineClient bob = guest();
    meet("tic-tac-toe", room, ada);
    ada.close();
    LineClient again = back(ada);
    meet("tic-tac-toe", room, again, again, bob);
    again.close();

    LineClient third = back(ada);
    third.refused("IN_MATCH", subscribe("tic-tac-toe", room));
    third.refused("IN_MATCH", "lobby.ready");
    assertThat(names(third.drain())).containsOnlyOnce("game.match_started");
    assertThat(names(bob.drain())).containsOnlyOnce("game.match_started");
  }

  @Test
  void theListHasGamesBotsAndPublicMatches() {
    LineClient ada = guest();
    LineClient bob = guest();
    meet("battleship", null, ada, bob);
    String match = ada.until("game.match_started").match();
    JsonNode list = ada.ok("lobby.list");
    assertThat(list.at("/games/0/game").asText()).isEqualTo("tic-tac-toe");
    assertThat(list.at("/games/0/bots"))
        .isEqualTo(Json.tree(List.of("house/greedy", "house/random", "house/strong")));
    assertThat(list.at("/matches/0/id").asText()).isEqualTo(match);
    assertThat(list.at("/matches/0/players")).isEqualTo(namesOf(List.of(ada, bob)));
  }

  @Test
  void houseBotsFillTheTable() {
    LineClient ada = guest();
    assertThat(
            ada.refused("NOT_FOUND", "lobby.play {'game': 'connect4', 'against': 'house/gredy'}"))
        .contains("house/greedy");
    ada.refused("BAD_REQUEST", "lobby.play {'game': 'connect4', 'against': []}");
    ada.ok("lobby.play {'game': 'liars-dice', 'against': 'house/random'}");
    assertThat(ada.expect("game.match_started").data().path("participants"))
        .isEqualTo(Json.tree(List.of(ada.name(), "house/random", "house/random#2")));
    ada.ok(ada.match() + " game.forfeit");
    ada.ok(
        "lobby.play {'game': 'liars-dice', 'against': ['house/random', 'house/strong', 'house/greedy']}");
    assertThat(ada.until("game.match_started").data().path("participants")).hasSize(4);
  }

  @Test
  void aBotThatIsOpenToHumansCannotHoldAPlayerForEver() {
    BotClient bot = BotClient.registered(server().http(), "acme", unique("rook"), "tic-tac-toe");
    String play = "lobby.play {'game': 'tic-tac-toe', 'against': '" + bot.player() + "'}";
    LineClient ada = guest();
    ada.refused("NOT_FOUND", play);
    bot.post("/bot/open-to-humans").expect(200);
    assertThat(ada.refused("BAD_REQUEST", play.replace("tic-tac-toe", "connect4")))
        .contains("does not play");
    ada.ok(play);
    assertThat(ada.expect("game.match_started").text("watch")).doesNotContain("token");
    ada.expect("game.your_turn", "{'time_limit': 120}");
    assertThat(guest().refused("UNAVAILABLE", play)).contains("capacity");
    ada.act(move(4));
    server().advance(Duration.ofSeconds(60));
    ada.ok("session.ping");
    server().advance(Duration.ofSeconds(60));
    expectResult(ada, "WIN", "timeout");
  }

  @Test
  void aBotWithNoFreePlaceBlocksNobody() {
    BotClient bot = BotClient.registered(server().http(), "acme", unique("busy"), "connect4");
    bot.start("house/random", "'game':'connect4'");
    String room = unique("room");
    LineClient ada = guest();
    meet("connect4", room, connect().hello().loginToAccount(bot.token()));
    ada.ok(subscribe("connect4", room));
    assertThat(ada.refused("UNAVAILABLE", "lobby.ready")).contains("capacity");
    ada.ok("lobby.ready");
    List<Evt> updates = ada.drain();
    assertThat(updates.get(updates.size() - 1).data().path("ready"))
        .isEqualTo(namesOf(List.of(ada)));
  }

  @Test
  void seatsAreTakenByTokenOrByInvite() {
    HttpSeat host =
        HttpSeat.create(
            server().http(), "{'game': 'tic-tac-toe', 'name': 'Host', 'seats': ['open', 'open']}");
    String invite = host.reply().at("/invites/1").asText();
    LineClient ada = guest();
    LineClient bob = guest();
    ada.refused("BAD_REQUEST", "lobby.join");
    ada.refused("NOT_FOUND", "lobby.join {'token': '" + invite + "'}");
    ada.refused("NOT_FOUND", "lobby.join {'invite': 'wrong'}");
    assertThat((JsonNode) ada.ok("lobby.join {'token': '" + host.token() + "'}"))
        .isEqualTo(
            LineClient.json("{'table': '" + host.table() + "', 'seat': 0, 'player': 'Host'}"));
    ada.refused("IN_MATCH", "lobby.join {'invite': '" + invite + "'}");
    ada.refused("IN_MATCH", "session.logout");

    bob.ok("lobby.join {'invite': '" + server().url() + "/join/" + invite + "'}");
    assertThat(ada.expect("game.match_started").text("player")).isEqualTo("Host");
    assertThat(bob.expect("game.match_started").text("opponent")).isEqualTo("Host");
    guest().refused("NOT_FOUND", "lobby.join {'invite': '" + invite + "'}");
    play(ada, bob, 4);

    ada.hangUp();
    bob.until("game.opponent_disconnected");
    LineClient cy = guest();
    cy.ok("lobby.join {'token': '" + host.token() + "'}");
    bob.expect("game.opponent_reconnected", "{'player': 'Host'}");
    server().advance(Duration.ofSeconds(60));
    assertThat(names(cy.drain())).containsExactly("game.match_started", "game.action");
    bob.act(move(0));
  }

  @Test
  void aSessionFollowsEachMatchOfASeries() {
    HttpSeat seat = HttpSeat.create(server().http(), "{'game': 'connect4', 'best_of': 3}");
    LineClient ada = guest();
    ada.ok("lobby.join {'token': '" + seat.token() + "'}");
    for (int own = 0; own < 2; own++) {
      assertThat(ada.until("game.match_started").text("seat")).isEqualTo("" + own);
      ada.ok(ada.match() + " game.forfeit");
      expectResult(ada, "LOSS", "forfeit");
      assertThat(ada.request("lobby.leave").error()).isEqualTo(own == 0 ? "IN_MATCH" : null);
      server().advance(Series.PAUSE);
    }
  }
}
