package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.OperatorTokens;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Getting into the console and out of it, in a browser. */
class ConsoleSignInTest {
  @TempDir Path data;

  private static String storedToken(Tab tab) {
    return (String) tab.page().evaluate("JSON.parse(sessionStorage['parlor.console-token'])");
  }

  private static String link(TestServer server) {
    return "/console#code="
        + server
            .http()
            .post("/admin/console/links", server.operatorToken(), "{}")
            .expect(200)
            .path("code")
            .asText();
  }

  @Test
  void theOperatorsTokenIsExchangedForOneThatSigningOutEnds() {
    String operatorToken = "as+base64/has/it/0123456789==";
    try (TestServer server = new TestServer(data, "admin.token=" + operatorToken);
        Tab tab = new Tab(server)) {
      ConsoleTab console = new ConsoleTab(server, tab);
      tab.expectFailedRequests();
      tab.open("/console");
      console.submit("The operator's token", "a guess");
      tab.awaitText(".fault", "That is not the operator's token.");
      tab.assertAccessible();

      console.submit("The operator's token", operatorToken);
      tab.awaitText("h1", "Health");
      assertThat((String) tab.page().evaluate("JSON.stringify([sessionStorage, localStorage])"))
          .doesNotContain(operatorToken);
      tab.page().reload();
      tab.awaitText("h1", "Health");

      String token = storedToken(tab);
      tab.page().waitForResponse("**/sign-out", () -> console.press("Sign out"));
      tab.awaitText("main", "You have signed out.");
      assertThat(storedToken(tab)).isEmpty();
      server.http().get("/admin", token).expect(401);
    }
  }

  @Test
  void aLinkIsUsedOnlyByAPressAndItsSignInEndsAfterTwelveHours() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      ConsoleTab console = new ConsoleTab(server, tab);
      tab.expectFailedRequests();
      String link = link(server);
      tab.open(link);
      tab.button("Open the console").waitFor();
      assertThat(tab.page().evaluate("location.href")).isEqualTo(server.url() + "/console");
      console.press("Use the operator's token");
      tab.field("The operator's token").waitFor();

      tab.open(link);
      console.press("Open the console");
      tab.awaitText("h1", "Health");

      tab.open(link);
      console.press("Open the console");
      tab.awaitText(".fault", "That link is used or expired.");
      console.press("Stay signed in as before");
      tab.awaitText("h1", "Health");

      server.time().freeze(OperatorTokens.CONSOLE_LIFE);
      console.refresh();
      tab.awaitText("main", "either 12 hours have passed, or the server has restarted");
    }
  }

  @Test
  void itWorksWithAPathInThePublicAddressAndNoticesARestart() {
    try (TestServer server = new TestServer(data, "http.public-url=https://school.example/parlor");
        Tab tab = new Tab(server)) {
      ConsoleTab console = new ConsoleTab(server, tab);
      console.signIn();
      console.follow("Import");
      tab.find("textarea").fill("name\nAda");
      console.press("Import these rows");
      tab.awaitText("main .slip-address", "https://school.example/parlor/sign-in");
      tab.awaitCount("main p.warning", 0);

      tab.expectFailedRequests();
      server.restart(Duration.ZERO, "http-port=" + server.httpPort());
      console.refresh();
      tab.awaitText("main", "the server has restarted");
      tab.awaitCount(".slip", 0);
    }
  }
}
