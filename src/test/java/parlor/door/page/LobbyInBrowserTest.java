package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.BoundingBox;
import org.junit.jupiter.api.Test;
import parlor.door.WithServer;
import parlor.testing.BotClient;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Tab;

/** Finding someone to play on the page. */
class LobbyInBrowserTest extends WithServer {
  @Test
  void aGuestWaitsForAnyoneAndIsCalledFromAnotherScreenWhenATelnetPlayerComes() {
    try (Tab ann = new Tab(server);
        LineClient ben = LineClient.telnet(server.telnetPort()).hello().login("Ben")) {
      ann.open("/play?game=tic-tac-toe");
      ann.field("Anyone").check();
      ann.field("Your name").fill("Ann");
      ann.button("Wait for anyone").click();
      ann.button("Cancel").click();
      ann.awaitCount(".activity", 0);
      assertThat(http.get("/api/lobby").json().path("waiting")).isEmpty();

      ann.button("Wait for anyone").click();
      ann.awaitText(".activity", "Waiting for anyone");
      ann.assertAccessible();
      ann.open("/history");
      ann.awaitText(".activity", "Waiting for anyone");
      ben.ok("lobby.subscribe {'game':'tic-tac-toe'}");
      ben.ok("lobby.ready");
      ann.cell("Cell 4").click();
      ann.awaitText(".players", "Ben");
    }
  }

  @Test
  void openSeeksAreTakenAndABotThatIsOpenToHumansIsChallenged() {
    BotClient bot = BotClient.registered(http, "acme", "rook", "connect4");
    bot.post("/bot/capacity", "{'maxConcurrentGames':4}").expect(200);
    bot.post("/bot/open-to-humans").expect(200);
    bot.post("/bot/seeks", "{'game':'connect4'}").expect(201);
    http.post(
            "/api/lobby/wait", account("Bo"), "{\"game\":\"battleship\",\"clock\":{\"bank\":180}}")
        .expect(200);
    try (Tab tab = new Tab(server)) {
      tab.open("/play?game=connect4");
      tab.button("2 open seeks").click();
      tab.assertAccessible();
      tab.find(".open-seeks li:has-text('Bo'):has-text('3 min each') button").click();
      tab.awaitText(".side header", "3 min each");
      tab.link("Play").click();
      tab.find(".open-seeks li:has-text('acme/rook') button").click();
      tab.awaitText(".side header", "10 min + 10 s");

      tab.link("Play").click();
      tab.field("Someone's bot").check();
      tab.field("Turn limit").selectOption("1 minute");
      tab.field("Clock").selectOption("5 min + 3 s");
      tab.button("Challenge").click();
      tab.awaitText(".side header", "5 min + 3 s");
      tab.awaitText(".players", "acme/rook");
      tab.awaitCount(".activity a", 2);
      tab.assertAccessible();
      assertThat(bot.games()).hasSize(2);
    }
  }

  @Test
  void aSignedInPlayerDeclinesOneChallengeAndAcceptsTheNext() {
    try (Tab ann = new Tab(server);
        Tab bo = new Tab(server)) {
      bo.open("/sign-in");
      bo.field("Code or token").fill(account("Bo"));
      bo.button("Use it").click();
      bo.awaitSignedIn("Bo");
      ann.open("/play?game=tic-tac-toe&opponent=bo");
      ann.field("Your name").fill("Ann");
      ann.button("Challenge").click();
      bo.awaitText(".activity", "Ann challenges you");
      assertThat(bo.page().title()).startsWith("(1) ");
      bo.assertAccessible();
      bo.button("Decline").click();
      ann.awaitText(".activity", "The challenge was declined");
      ann.button("OK").click();

      ann.button("Challenge").click();
      bo.button("Accept").click();
      ann.cell("Cell 4").click();
      assertThat(bo.awaitTurn()).isTrue();
    }
  }

  @Test
  void aGuestMeetsNeitherTheirOwnLostWaitNorTheOneFromBeforeSigningIn() {
    try (Tab ann = new Tab(server)) {
      ann.expectFailedRequests();
      ann.open("/play?game=tic-tac-toe");
      ann.field("Anyone").check();
      ann.field("Your name").fill("Ann");
      LostAnswer.afterArrival(ann, "**/api/lobby/wait", "Wait for anyone");
      ann.button("Play").click();
      ann.awaitText(".activity", "Waiting for anyone");
      assertThat(server.services().play().liveCount()).isZero();

      ann.link("Sign in").click();
      ann.field("Code or token").fill(account("Anna"));
      ann.button("Use it").click();
      ann.awaitSignedIn("Anna");
      soon(() -> http.get("/api/lobby").json().path("waiting").isEmpty());
    }
  }

  @Test
  void aGuestWhoseAnswerIsLostReachesTheSeatOfASeekThatIsNoLongerListed() {
    BotClient bot = BotClient.registered(http, "acme", "rook", "connect4");
    bot.post("/bot/seeks", "{'game':'connect4'}").expect(201);
    try (Tab tab = new Tab(server)) {
      tab.page().setViewportSize(390, 720);
      tab.expectFailedRequests();
      tab.open("/play?game=connect4");
      LostAnswer.afterArrival(tab, "**/api/seeks/*/accept", "Play");
      tab.awaitText(".activity", "No answer came");
      tab.page().reload();
      tab.awaitText(".open-seeks", "Nobody else is waiting");
      tab.assertAccessible();
      tab.button("Try again").click();
      tab.awaitText(".players", "acme/rook");
      tab.awaitCount(".activity", 0);
      assertThat(bot.games()).hasSize(1);
    }
  }

  @Test
  void aWaitThatThePageEndsForAnotherMatchIsNoFault() {
    HttpSeat host =
        HttpSeat.create(http, "{'game':'tic-tac-toe','name':'Ann','seats':['open','open']}");
    try (Tab ann = new Tab(server)) {
      ann.sit(host);
      ann.awaitText("h1", "Waiting for players");
      ann.link("Play").click();
      ann.field("Anyone").check();
      ann.button("Wait for anyone").click();
      ann.awaitText(".activity", "Waiting for anyone");
      host.invite(1, "Ben");
      ann.awaitText(".players", "Ben");
      ann.awaitCount(".activity", 0);
    }
  }

  @Test
  void onAPhoneARefusedNameIsExplainedInViewAndNotRemembered() {
    try (Tab tab = new Tab(server)) {
      tab.page().setViewportSize(390, 720);
      tab.expectFailedRequests();
      tab.open("/play?game=connect4");
      tab.field("Your name").fill("<Ann>");
      tab.page().evaluate("scrollTo(0, 0)");
      tab.click(tab.button("Start"));
      tab.awaitText(".fault", "A name may hold");
      BoundingBox fault = tab.find(".fault").boundingBox();
      BoundingBox button = tab.button("Start").boundingBox();
      assertThat(fault.y).isPositive();
      assertThat(fault.y + fault.height).isLessThanOrEqualTo(button.y);
      assertThat(button.y + button.height).isLessThanOrEqualTo(720);

      tab.page().reload();
      assertThat(tab.field("Your name").inputValue()).isEmpty();
      tab.field("house/strong").check();
      tab.button("Start").click();
      tab.awaitText(".players", "house/strong");
    }
  }
}
