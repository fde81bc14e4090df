package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.table.message.TableSignal;
import parlor.testing.Play;
import parlor.testing.Relay;
import parlor.testing.TestTable;

/** A clock on screen runs when the server's does. The server's own time moves only when told to. */
class ClocksInBrowserTest extends TableScreenCase {
  private TestTable watch(TimeControl clock) {
    TestTable table =
        Play.open(
            server, Plan.of("connect4", List.of(Player.guest("Ann"), Player.guest("Bo")), clock));
    tab.open("/tables/" + Ids.table(table.id()));
    tab.awaitCount(".asked .clock.running", 1);
    return table;
  }

  private static void hold(TestTable table, boolean hold) {
    server.services().play().signal(new TableSignal.HoldClocks(table.id(), hold));
  }

  @Test
  void aBankGainsItsIncrementAndStandsWhileItIsHeld() {
    TestTable table = watch(TimeControl.fischer(Duration.ofMinutes(60), Duration.ofSeconds(30)));
    server.advance(Duration.ofSeconds(10));
    Play.moves(table, 3);
    tab.awaitText("li:not(.asked) .clock", "1:00:20");
    server.advance(Duration.ofSeconds(3_595));
    hold(table, true);
    tab.awaitText(".asked .clock.held", "0:05.0");
    tab.page().waitForTimeout(300);
    assertThat(tab.find(".asked .clock").innerText()).isEqualTo("0:05.0");
    tab.awaitText(".status", "The clock is stopped");
    tab.assertAccessible();

    hold(table, false);
    tab.awaitCount(".clock.held", 0);
    server.advance(Duration.ofSeconds(5));
    tab.awaitText(".status", "Ann wins on time");
    assertThat(tab.find(".clock").allInnerTexts()).containsExactly("1:00:20", "0:00.0");
  }

  @Test
  void aClockStandsWhileTheServerIsOutOfReachAndAfterARestartUntilItsPlayerIsBack()
      throws IOException {
    tab.expectFailedRequests();
    TestTable table = watch(TimeControl.suddenDeath(Duration.ofMinutes(5)));
    String path = "/tables/" + Ids.table(table.id());
    try (Relay relay = new Relay(server.httpPort())) {
      tab.open("http://127.0.0.1:" + relay.port() + path);
      tab.awaitCount(".clock.running", 1);
    }
    tab.awaitCount(".asked .clock.held", 1);
    tab.awaitText(".status", "No word from the server");

    tab.open(path);
    tab.awaitText(".asked .clock.running", "4:5");
    server.restart(Duration.ofMinutes(10));
    tab.awaitText(".asked .clock.held", "5:00");
    tab.awaitText(".status", "The clock is stopped");
    server.table(table.id()).seen(0);
    tab.awaitCount(".asked .clock.running", 1);
  }

  @Test
  void aClockThatRunsOutWithNoWordFromTheServerIsReadAgain() {
    watch(TimeControl.perMove(Duration.ofMillis(700)));
    tab.page()
        .evaluate(
            """
            window.readings = [];
            new MutationObserver(() => readings.push(document.querySelector('.clock').textContent))
                .observe(document.body, { subtree: true, childList: true, characterData: true });
            """);
    awaitTrue("/–:––.*0:00\\.[1-7]/.test(readings.join())");
    assertThat(tab.page().evaluate("readings.includes('0:00.0')")).isEqualTo(false);
  }
}
