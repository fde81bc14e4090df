package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;

/** The console's sections, but for those of {@link ConsoleMembersTest}. */
class ConsoleInBrowserTest extends ConsoleCase {

  private HttpSeat play(String name) {
    return HttpSeat.create(server.http(), "{'game':'connect4','name':'" + name + "'}");
  }

  private JsonNode admin(String path) {
    return server.http().get("/admin" + path, server.operatorToken()).expect(200);
  }

  private void answerHealth(Map<String, Object> changes) {
    String body =
        ((ObjectNode) admin("/health")).setAll((ObjectNode) Json.tree(changes)).toString();
    tab.page()
        .route(
            "**/admin/health",
            route ->
                route.fulfill(
                    new Route.FulfillOptions().setContentType("application/json").setBody(body)));
    console.refresh();
  }

  @Test
  void healthFollowsTheServerAndSaysWhenItFails() {
    play("Ann");
    tab.awaitText("[data-measure=matches] .latest", "1");
    tab.awaitCount(".live-plot canvas", 5);
    tab.awaitText(".sessions", "Telnet0");
    tab.assertAccessible();

    answerHealth(Map.of("uptime_seconds", 1e6, "moves_total", 100, "move_seconds_total", 1));
    tab.awaitText(".section-heading", "11 days");
    answerHealth(
        Map.of(
            "uptime_seconds",
            1e6 + 4,
            "moves_total",
            150,
            "move_seconds_total",
            1.35,
            "healthy",
            false));
    tab.awaitText("[data-measure=moveRate] .latest", "12.5");
    tab.awaitText("[data-measure=moveMs] .latest", "7 ms");
    tab.awaitText(".server-warning", "The server cannot save anything");

    tab.expectFailedRequests();
    tab.page().route("**/admin/health", Route::abort);
    console.refresh();
    tab.awaitText(".server-warning", "The server cannot be reached.");
    tab.page().unrouteAll();
    console.refresh();
    tab.awaitCount(".server-warning p", 0);
  }

  @Test
  void aMatchIsFoundAndAbortedAndTheServerDrained() {
    HttpSeat rude = play("Rude Rob");
    HttpSeat other = play("Ann");
    console.follow("Matches");
    tab.awaitCount("tbody tr", 2);
    tab.assertAccessible();
    console.submit("A player's whole name", "rude rob");
    tab.awaitCount("tbody tr", 1);
    tab.awaitText("tbody", "Rude Rob");
    console.confirm("Abort " + rude.id());
    console.awaitOutcome("Aborted " + rude.id());
    tab.awaitText("main", "is in no live match");
    assertThat(admin("/matches").findValuesAsText("id")).containsExactly(other.id());

    console.follow("Shut down");
    tab.awaitText("h2", "Matches to wait for: 1");
    console.press("Drain and stop");
    tab.assertAccessible();
    assertThat(admin("").path("draining").asBoolean()).isFalse();
    console.press("Yes, stop the server");
    tab.awaitText(".server-warning", "The server is shutting down");
    assertThat(admin("").path("draining").asBoolean()).isTrue();
  }

  @Test
  void theOperatorRunsAnyTournament() throws IOException {
    Cup cup = Cup.create(server, "'name':'<b>Cup'");
    cup.guest("Zoë");
    cup.guest("Bob");
    cup.order("start");
    Cup spare = Cup.create(server, "'name':'Spare'");
    console.follow("Tournaments");
    assertThat(tab.link("<b>Cup").getAttribute("href")).isEqualTo("/tournaments/" + cup.id());
    tab.assertAccessible();

    console.press("Pause <b>Cup");
    console.awaitOutcome("Paused \"<b>Cup\".");
    console.press("Resume <b>Cup");
    tab.button("Pause <b>Cup").waitFor();
    console.confirm("Finish <b>Cup");
    tab.awaitText("[aria-label=Ended]", "Finished");
    tab.awaitCount("[aria-label=Tournaments] tbody tr", 1);
    assertThat(cup.get().path("state").asText()).isEqualTo("finished");
    assertThat(console.download("CSV <b>Cup")).matches("(?s)\ufeff\\w.*Zoë.*");

    console.confirm("Cancel Spare");
    console.awaitOutcome("Cancelled \"Spare\".");
    assertThat(spare.get().path("state").asText()).isEqualTo("cancelled");
  }

  @Test
  void anAddressIsBlockedAndWhatItMadeIsRemoved() {
    server.http().post("/api/accounts", null, "{\"name\":\"Spam\"}").expect(201);
    play("Ann");
    tab.expectFailedRequests();
    console.follow("Addresses");
    console.submit("An address or a range", "nonsense");
    console.awaitOutcome("must be an IP address");
    console.submit("An address or a range", "203.0.113.0/24");
    tab.awaitText("[aria-label=Blocked]", "203.0.113.0/24");
    tab.awaitText("[aria-label='Made the most']", "127.0.0.1");
    tab.assertAccessible();
    console.press("Unblock 203.0.113.0/24");
    tab.awaitText("main", "Nothing is blocked.");

    console.follow("127.0.0.1");
    tab.awaitText("[aria-label='Accounts and bots']", "Spam");
    tab.awaitText("[aria-label=Matches]", "Ann");
    tab.assertAccessible();
    console.confirm("Remove all this");
    console.awaitOutcome("Accounts: 1, matches: 1, tournaments: 0.");
    tab.awaitCount("table", 0);

    // The operator's own address, which the open console can still unblock.
    console.confirm("Block");
    tab.find(".outcome-bar p:not(:has-text('Removed'))").waitFor();
    console.follow("Back to addresses");
    console.press("Unblock 127.0.0.1");
    console.awaitOutcome("Unblocked 127.0.0.1");
  }

  @Test
  void aNameIsHiddenAndShownAgain() {
    Cup.create(server, "'name':'<b>Rude'");
    console.follow("Hidden names");
    console.submit("A player's or a tournament's name", "<b>Rude");
    console.awaitOutcome("That name now shows as hidden-");
    tab.awaitCount("tbody tr", 1);
    tab.assertAccessible();
    tab.find("tbody button").click();
    console.awaitOutcome("shows again.");
    assertThat(admin("").path("hidden")).isEmpty();
  }
}
