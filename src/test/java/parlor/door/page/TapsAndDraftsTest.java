package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Mouse;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.testing.HttpSeat;

/** What a player has not yet meant to send. */
class TapsAndDraftsTest extends TableScreenCase {
  private HttpSeat sitWithBot(String game) {
    HttpSeat seat = HttpSeat.create(server.http(), "{'game':'" + game + "','turn_limit':600}");
    tab.sit(seat);
    tab.awaitTurn();
    // Each press is stamped by the test, so a slow machine cannot pull a double tap apart.
    tab.page()
        .evaluate(
            """
            window.stamp = 0;
            addEventListener('click', (click) => Object.defineProperty(click, 'timeStamp', { value: stamp }), true);
            """);
    return seat;
  }

  private void after(int millis) {
    tab.page().evaluate("millis => (stamp += millis)", millis);
  }

  private void awaitReply(int lines) {
    tab.awaitCount(".transcript li", lines);
    assertThat(tab.awaitTurn()).isTrue();
  }

  private List<String> ownColumns() {
    return tab.find(".transcript li:nth-child(odd)").allInnerTexts().stream()
        .map(line -> line.replaceAll("(?s).*column (\\d).*", "$1"))
        .toList();
  }

  private static void click(Mouse mouse, int count) {
    mouse.down(new Mouse.DownOptions().setClickCount(count));
    mouse.up(new Mouse.UpOptions().setClickCount(count));
  }

  @Test
  void aDoubleTapPlaysOneMoveThoughTheBotAnswersInBetween() {
    sitWithBot("connect4");
    tab.cell("Column 0").tap();
    awaitReply(2);
    after(200);
    tab.cell("Column 0").tap();
    tab.cell("Column 6").tap();
    awaitReply(4);
    after(600);
    tab.cell("Column 6").tap();
    awaitReply(6);
    assertThat(ownColumns()).containsExactly("0", "6", "6");
  }

  @Test
  void aDoubleClickPlaysOneMoveAndTheKeyboardIsNotHeldUp() {
    sitWithBot("connect4");
    tab.cell("Column 1").hover();
    click(tab.page().mouse(), 1);
    awaitReply(2);
    after(200);
    click(tab.page().mouse(), 2);
    tab.cell("Column 5").press("Enter");
    awaitReply(4);
    assertThat(ownColumns()).containsExactly("1", "5");
  }

  @Test
  void theSecondHalfOfADoubleTapOnStartPressesNothingAtTheTable() {
    tab.page().setViewportSize(390, 720);
    tab.open("/play?game=battleship");
    // As if both halves fell on one spot, with no time between them.
    tab.page()
        .evaluate(
            """
        addEventListener('click', (click) => Object.defineProperties(click,
            { timeStamp: { value: 0 }, clientX: { value: 0 }, clientY: { value: 0 } }), true)
        """);
    tab.button("Start").tap();
    tab.button("Forfeit").tap();
    tab.button("Random fleet").press("Enter");
    tab.awaitText(".arena", "Press Ready");
    assertThat(tab.button("Yes, forfeit").count()).isZero();
  }

  @Test
  void aDoubleTapPlacesOneShipAndTheNextTapTheNext() {
    sitWithBot("battleship");
    tab.cell("A1").tap();
    tab.cell("A1").tap();
    tab.cell("A3").tap();
    assertThat(tab.boardLabels().toString()).contains("A1, carrier", "A3, battleship");
  }

  @Test
  void aFleetIsShownAndKeptUntilItIsSentAndOnlyForItsSeat() {
    List<HttpSeat> seats = seat("battleship", "'private':true", "Ann", "Bo");
    tab.sit(seats.get(0));
    tab.cell("C4").click();
    tab.page().reload();
    tab.cell("C4, carrier").waitFor();
    tab.cell("C6").click();
    tab.cell("C6, battleship").waitFor();

    tab.sit(seats.get(1));
    tab.cell("C4, water").waitFor();
    tab.sit(seats.get(0));
    tab.cell("C4, carrier").waitFor();

    tab.button("Random fleet").click();
    tab.awaitCount(".placing .hull:not(.ghost)", 5);
    List<String> shown = shipCells();
    assertThat(shown).hasSize(17);
    assertThat(seats.get(0).get("/pending?seat=0").status()).as("nothing is sent").isEqualTo(200);
    tab.button("Ready").click();
    tab.find(".seas").waitFor();
    assertThat(shipCells()).isEqualTo(shown);
    awaitTrue("!JSON.stringify([localStorage, sessionStorage]).includes('carrier')");
  }

  private List<String> shipCells() {
    return ((List<?>) tab.boardLabels())
        .stream().map(String::valueOf).filter(label -> label.matches(".*, (?!water).*")).toList();
  }
}
