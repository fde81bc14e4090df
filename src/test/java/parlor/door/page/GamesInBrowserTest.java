package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Route;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;

/** Plays each game to its end on the page. */
class GamesInBrowserTest extends TableScreenCase {
  private HttpSeat sitWithFriend(String game) {
    HttpSeat host =
        HttpSeat.create(
            server.http(), "{'game':'" + game + "','name':'Ann','seats':['open','open']}");
    HttpSeat friend = host.invite(1, "Bo");
    tab.sit(host);
    return friend;
  }

  @Test
  void ticTacToeByKeyboard() {
    HttpSeat friend = sitWithFriend("tic-tac-toe");
    tab.cell("Cell 0").focus();
    for (int move = 0; move < 3; move++) {
      assertThat(tab.awaitTurn()).isTrue();
      assertThat(tab.page().title()).contains("Your turn");
      Stream.of("Enter", "ArrowRight", "ArrowDown").forEach(tab.page().keyboard()::press);
      if (move < 2) {
        friend.move(move + 1);
      }
    }
    tab.awaitText(".status", "You win");
    tab.awaitCount(".arena .last", 1);
    tab.awaitText("#announcer", "Bo puts O on cell 2");
    assertThat(tab.find(".winning-line").evaluate("line => getComputedStyle(line).animationName"))
        .as("with reduced motion")
        .isEqualTo("none");
    assertThat(tab.find(".winning-line").getAttribute("points")).isEqualTo("50,50 250,250");
    assertThat(tab.page().title()).doesNotContain("Your turn");
  }

  @Test
  void connect4ByTouchAgainstATelnetClient() {
    HttpSeat host =
        HttpSeat.create(server.http(), "{'game':'connect4','name':'Ann','seats':['open','open']}");
    tab.sit(host);
    tab.awaitText("h1", "Waiting for players");
    try (LineClient telnet = LineClient.telnet(server.telnetPort()).hello().login("Tess")) {
      telnet.ok("lobby.join {'invite':'" + host.reply().path("invites").path(1).asText() + "'}");
      for (int column : List.of(0, 1, 0, 1)) {
        assertThat(tab.awaitTurn()).isTrue();
        tab.cell("Column " + column).tap();
        telnet.until("game.your_turn");
        telnet.act("{'type':'move','move':6}");
      }
      assertThat(telnet.until("game.result").data().path("result").asText()).isEqualTo("WIN");
    }
    tab.awaitText(".status", "Tess wins");
    assertThat(tab.find(".winning-line").getAttribute("points")).isEqualTo("664,564 664,264");
  }

  @Test
  void battleshipWithAFleetLaidOutByHand() {
    HttpSeat friend = sitWithFriend("battleship");
    tab.cell("J1").click();
    tab.button("Rotate").click();
    tab.cell("E1").click();
    // The other's placement must not disturb this one.
    friend.act("{'type':'place_fleet','random':true}");
    tab.awaitText(".transcript", "Bo places a fleet");
    tab.page().keyboard().press("r");
    tab.cell("C1").click();
    tab.awaitText(".placing .fault", "The battleship is in the way");
    List.of("A6", "A7", "A8").forEach(cell -> tab.click(tab.cell(cell)));
    tab.button("Ready").click();
    tab.find(".seas").waitFor();

    assertThat(tab.find(".hull").count()).as("only the own fleet shows").isEqualTo(5);
    assertThat(tab.boardLabels().toString())
        .contains("F1, carrier", "J1, carrier", "E4, battleship", "B8, destroyer");
    for (JsonNode ship :
        friend.get("/view?seat=1").expect(200).path("seas").path(1).path("ships")) {
      for (String cell : cellsOf(ship)) {
        tab.click(tab.cell(cell));
        JsonNode pending = friend.awaitTurn();
        if (pending != null) {
          friend.answer(pending, "'choices':[0]").expect(204);
          tab.awaitTurn();
        }
      }
    }
    tab.awaitText(".status", "You win");
    tab.awaitCount(".hull", 10);
  }

  private static List<String> cellsOf(JsonNode ship) {
    int length =
        Map.of("carrier", 5, "battleship", 4, "destroyer", 2)
            .getOrDefault(ship.path("name").asText(), 3);
    String at = ship.path("at").asText();
    int down = ship.path("direction").asText().equals("down") ? 1 : 0;
    return IntStream.range(0, length)
        .mapToObj(
            part ->
                Character.toString(at.charAt(0) + part * (1 - down))
                    + (Integer.parseInt(at.substring(1)) + part * down))
        .toList();
  }

  @Test
  void diceChessAsBlackFromTheTreeOfMoves() {
    // As if each roll had too many turns to list.
    tab.page()
        .route(
            "**/pending*",
            route -> {
              ObjectNode pending = Json.object(route.fetch().text()).putNull("options");
              route.fulfill(
                  new Route.FulfillOptions()
                      .setContentType("application/json")
                      .setBody(pending.toString()));
            });
    tab.sit(HttpSeat.create(server.http(), "{'game':'dicechess','seats':['house/strong','open']}"));
    while (tab.awaitTurn()) {
      assertThat(tab.find(".cells button").first().getAttribute("aria-label")).startsWith("h1");
      tab.click(tab.find(".cells [aria-disabled=false]").first());
      tab.click(tab.find(".cells [aria-label$='move here']").last());
      Locator queen = tab.button("Promote to queen");
      if (tab.find(".promotion").count() > 0) {
        queen.click();
      }
    }
    tab.awaitText(".transcript", "takes the king");
    Object board = tab.boardLabels();
    tab.page().reload();
    assertThat(tab.boardLabels()).isEqualTo(board);
  }

  @Test
  void liarsDiceOffersOnlyLegalRaises() {
    HttpSeat host =
        HttpSeat.create(
            server.http(), "{'game':'liars-dice','name':'Ann','seats':['open','open','open']}");
    HttpSeat bo = host.invite(1, "Bo");
    HttpSeat cy = host.invite(2, "Cy");
    tab.sit(bo);
    host.act("{'type':'bid','count':14,'face':5}");

    tab.awaitTurn();
    assertThat(tab.find(".felt .die:not(.hidden)").count())
        .as("the bid and five own dice")
        .isEqualTo(6);
    assertThat(tab.button("Fewer dice").isDisabled()).isTrue();
    tab.button("twos").click();
    tab.button("Bid 15 twos").click();
    cy.act("{'type':'call'}");
    tab.awaitText(".last-round", "Cy called 15 twos");
    tab.awaitCount(".last-round .die:not(.hidden)", 15);
  }

  @Test
  void liarsDiceToItsEnd() {
    tab.sit(HttpSeat.create(server.http(), "{'game':'liars-dice','bot_policy':'house/random'}"));
    while (tab.awaitTurn()) {
      Locator call = tab.find(".bidding .danger[aria-disabled=false]");
      tab.click(call.count() > 0 ? call : tab.find(".bidding .primary"));
    }
    tab.awaitText(".felt .verdict", "called");
    tab.awaitCount(".players .won", 1);
  }
}
