package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Cup;
import parlor.testing.Filters;
import parlor.testing.Http;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** The server's clock never moves here, so no bot runs out of time on a slow machine. */
class HostedBotsInBrowserTest {
  /** It passes its trial, where it has seat 0, and crashes at its second move in the other. */
  private static final String BOT =
      """
      import json, sys
      for turn, line in enumerate(sys.stdin):
          question = json.loads(line)
          print("<b>turn", turn, file=sys.stderr, flush=True)
          if question["seat"] == 1 and turn == 1:
              raise KeyError("no plan")
          print(json.dumps(question["options"][0]), flush=True)
      """;

  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path data) {
    Filters.needSandbox();
    server = new TestServer(data, "hosting.enabled=true");
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private static String signIn(Tab tab, String name) {
    String token = server.signUp(name).token();
    tab.open("/me");
    tab.awaitText(".sign-in", "you can upload a bot");
    tab.field("Code or token").fill(token);
    tab.button("Use it").click();
    tab.awaitSignedIn(name);
    return token;
  }

  private static FilePayload file(String code) {
    return new FilePayload("bot.py", "text/plain", code.getBytes(UTF_8));
  }

  /** As a script would. Every reply to {@link Http} is held against openapi.json. */
  private static void uploadByApi(String token) {
    String form =
        """
        --cut\r
        Content-Disposition: form-data; name="game"\r
        \r
        tic-tac-toe\r
        --cut\r
        Content-Disposition: form-data; name="file"; filename="bot.py"\r
        \r
        %s\r
        --cut--\r
        """
            .formatted(BOT);
    server
        .http()
        .send(
            "POST",
            "/api/me/uploads",
            token,
            form,
            "Content-Type",
            "multipart/form-data; boundary=cut")
        .expect(201);
  }

  @Test
  void anUploadIsRefusedWithItsLinesOrAcceptedEvenIfItsAnswerIsLost() throws IOException {
    try (Tab ada = new Tab(server)) {
      String token = signIn(ada, "Ada");
      ada.expectFailedRequests();
      assertThat(ada.download("starter.py")).contains("sys.stdin");
      int most = server.http().get("/api/hosting").expect(200).path("max_bytes").asInt();
      ada.field("File or zip").setInputFiles(file("#".repeat(most + 1)));
      ada.button("Upload").click();
      ada.awaitText(".upload-status", "an upload may have");

      ada.field("File or zip").setInputFiles(file("raise KeyError('<i>board')"));
      ada.button("Upload").click();
      ada.awaitText(".upload-status pre", "KeyError: '<i>board'");
      ada.assertAccessible();

      ada.field("File or zip").setInputFiles(file(BOT));
      ada.button("Upload").click();
      ada.awaitText(".upload-status", "ada/bot now plays as version 1.");
      ada.button("Manage ada/bot").click();
      ada.page().route("**/api/me/uploads", Route::abort);
      ada.page()
          .waitForFileChooser(() -> ada.button("Upload a new version").click())
          .setFiles(file(BOT));
      ada.awaitText(".upload-status", "may have gone through");
      ada.page().unroute("**/api/me/uploads");
      ada.page().reload();
      ada.awaitText(".upload-status", "may have gone through");
      // As if the request had arrived, and its trial had just ended.
      uploadByApi(token);
      ada.page().reload();
      ada.awaitText(".upload-status", "ada/bot now plays as version 2.");

      ada.button("Manage ada/bot").click();
      assertThat(ada.download("Download version 1")).isEqualTo(BOT);
      assertThat(server.http().get("/api/bots/ada/bot/versions", token).expect(200)).hasSize(2);
      ada.assertAccessible();
      ada.link("Watch the trial").click();
      ada.awaitText(".players", "version 2");
      ada.awaitText(".transcript li:first-child", "start-up<b>turn 0");
    }
  }

  @Test
  void aNewTournamentTakesAnOpening() {
    try (Tab cy = new Tab(server)) {
      cy.open("/tournaments/new");
      cy.field("Tournament's name").fill("Openings");
      cy.field("Your name").fill("Cy");
      cy.field("Random opening moves").fill("4");
      cy.button("Create").click();
      cy.awaitText("header.titled", "4 random opening moves");
    }
  }

  @Test
  void aBotIsEnteredWithOneClickAndOnlyItsOwnerReadsItsFault() {
    try (Tab bo = new Tab(server);
        Tab guest = new Tab(server)) {
      String token = signIn(bo, "Bo");
      uploadByApi(token);
      Cup cup = Cup.create(server, "'house': ['house/random']");
      bo.open("/tournaments/" + cup.id());
      bo.button("Enter bo/bot").click();
      bo.awaitText(".bot-entry", "bo/bot, version 1, is entered.");
      uploadByApi(token);
      bo.page().reload();
      bo.awaitText(".bot-entry", "To play version 2, withdraw it");
      bo.assertAccessible();
      bo.button("Withdraw bo/bot").click();
      bo.button("Enter bo/bot").click();
      bo.awaitText(".entrants", "version 2");

      JsonNode crashed =
          Cup.matches(cup.order("start").finished()).stream()
              .filter(match -> match.path("reason").asText().equals("forfeit"))
              .findFirst()
              .orElseThrow();
      bo.awaitText(".scores", "version 2 · 1 crash");
      bo.find(".conduct summary").click();
      bo.awaitCount(".conduct tbody tr", 2);
      bo.assertAccessible();

      String replay = "/matches/" + crashed.path("id").asText();
      server.http().get("/api" + replay + "/logs", token).expect(200);
      bo.open(replay);
      bo.awaitText(".bot-fault pre", "KeyError: 'no plan'");
      bo.assertAccessible();
      guest.open("/history");
      guest.find(".matches a[href='" + replay + "']:has-text('bo/bot crashed')").click();
      guest.awaitText(".status", "house/random wins: bo/bot crashed");
      guest.awaitCount(".bot-fault, .transcript pre", 0);

      guest.open("/play?game=tic-tac-toe&opponent=bo/bot");
      guest.button("Challenge").click();
      guest.awaitText(".players", "bo/bot");
      assertThat(guest.awaitTurn()).isTrue();
    }
  }
}
