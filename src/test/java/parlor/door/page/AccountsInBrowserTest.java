package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Route;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** One account on several devices, from its making to its deletion. */
class AccountsInBrowserTest {
  private static final String PASSWORD = "tea at four";

  @TempDir Path data;

  @Test
  void anAccountPlaysOnASecondDeviceUntilThatIsSignedOut() {
    try (TestServer server = new TestServer(data);
        Tab laptop = new Tab(server);
        Tab phone = new Tab(server)) {
      laptop.open("/play?game=tic-tac-toe");
      laptop.link("Sign in").click();
      laptop.button("Make an account").click();
      laptop.field("Name").fill("Zoë");
      laptop.button("Make the account").click();
      laptop.awaitText(".player-choice", "Playing as Zoë");
      laptop.field("Private").check();
      laptop.button("Start").click();
      laptop.awaitTurn();

      laptop.find("#who a").click();
      laptop.awaitText(".warning", "your only way in");
      laptop.button("Add a device").click();
      String link = laptop.field("Sign-in link").inputValue();
      phone.open("/sign-in");
      phone.field("Code or token").waitFor();
      phone.open(link);
      phone.awaitText(".sign-in", "about to sign in as Zoë");
      assertThat(phone.page().url()).isEqualTo(server.url() + "/sign-in");
      phone.assertAccessible();
      phone.expectFailedRequests();
      LostAnswer.to(phone, "**/api/sign-in", "Sign in as Zoë", "ask for a new link");
      phone.signIn(link, "Zoë");
      phone.find(".matches a:has-text('Your turn')").click();
      phone.cell("Cell 4").click();
      phone.awaitCount(".transcript li", 2);

      laptop.field("New password").fill(PASSWORD);
      laptop.button("Save").click();
      laptop.button("Sign out Chrome on Linux").click();
      phone.awaitText("#signed-out", "Zoë is signed out");
      phone.awaitText("h1", "No such table");
      assertThat(phone.storage()).doesNotContain("Zoë");
      phone.open(link);
      phone.awaitText(".fault", "used or has expired");

      signInByWayOfATakenName(phone);
      String replaced = heldToken(phone);
      signInAgain(phone, "Zoë");
      phone.page().waitForCondition(() -> server.http().get("/api/me", replaced).status() == 401);
      phone.link("Watch").click();
      phone.find(".activity a:has-text('Tic-tac-toe')").click();
      phone.button("Forfeit").click();
      phone.button("Yes, forfeit").click();
      String replay = phone.link("Replay").getAttribute("href");
      phone.open(replay.substring(0, replay.indexOf('?')));
      phone.awaitText(".players", "Zoë");

      laptop.find("summary:text('Delete this account')").click();
      laptop.field("Type your name").fill("Zo");
      laptop.button("Delete").click();
      laptop.awaitText(".fault", "type its name");
      // Its screen may ask after the account once more, just as that goes.
      laptop.expectFailedRequests();
      laptop.field("Type your name").fill("zoë");
      laptop.button("Delete").click();
      laptop.awaitText("#signed-out", "is deleted");
      phone.link("History").click();
      phone.awaitText("#who", "Sign in");
      server.http().post("/api/accounts", null, "{\"name\": \"Zoë\"}").expect(201);
    }
  }

  private static String heldToken(Tab tab) {
    return (String) tab.page().evaluate("JSON.parse(localStorage['parlor.accounts'])[0].token");
  }

  private static void signInAgain(Tab tab, String name) {
    tab.open("/sign-in");
    tab.field("Name").fill(name);
    tab.field("Password").fill(PASSWORD);
    tab.button("Sign in").click();
    tab.awaitCount(".sign-in", 0);
  }

  private static void signInByWayOfATakenName(Tab tab) {
    tab.link("Play").click();
    tab.field("Your name").fill("Zoë");
    tab.button("Start").click();
    tab.link("Sign in as Zoë").click();
    tab.field("Password").fill("not the one");
    tab.button("Sign in").click();
    tab.awaitText(".fault", "password");
    tab.field("Password").fill(PASSWORD);
    tab.button("Sign in").click();
    tab.awaitText(".player-choice", "Playing as Zoë");
  }

  @Test
  void aMemberWatchesAPrivateTableByItsLinkUntilTheirTokenEnds() {
    try (TestServer server = new TestServer(data, "members.only=true");
        Tab tab = new Tab(server)) {
      String ann = server.member("Ann", "player", "").token();
      String bo = server.member("Bo", "player", "").token();
      HttpSeat seat =
          HttpSeat.of(
              server.http(),
              server.http().post("/api/games", ann, "{\"game\": \"tic-tac-toe\"}").expect(200));
      String watch = seat.reply().path("watch").asText();
      tab.open("/tables/" + seat.table() + "?token=" + watch);
      tab.field("Code or token").waitFor();
      assertThat(tab.page().url() + tab.page().evaluate("sessionStorage['parlor.destination']"))
          .doesNotContain(watch);
      tab.page().reload();
      tab.field("Code or token").fill(bo);
      tab.button("Use it").click();
      tab.awaitText(".status", "Ann to put X");
      seat.move(4);
      tab.awaitCount(".transcript li", 2);

      tab.expectFailedRequests();
      server.http().post("/api/sign-out", bo, null).expect(204);
      tab.awaitText("#signed-out", "Bo is signed out");
      tab.awaitText(".sign-in", "for its members");
      assertThat(tab.find("#connection").textContent()).isEmpty();

      JsonNode cup =
          server
              .http()
              .post("/api/tournaments", server.member("Di", "organiser", "").token(), Cup.body(""))
              .expect(201);
      tab.field("Code or token").fill(cup.path("code").asText());
      tab.button("Use it").click();
      tab.awaitText(".fault", "That is a tournament's join code: sign in first");
      tab.field("Code or token").fill(ann);
      tab.button("Use it").click();
      tab.awaitText("h1", "Cup");
    }
  }

  @Test
  void anEarlierReleasesStorageStillOpensAllThatItDid() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = Cup.create(server, "");
      String guestEntry = cup.guest("Ann");
      HttpSeat seat = HttpSeat.create(server.http(), "{'game':'tic-tac-toe', 'name':'Ann'}");
      String ann = server.signUp("Ann").token();
      String bo =
          server
              .http()
              .post(
                  "/api/accounts",
                  null,
                  "{\"name\": \"Bo\", \"password\": \"%s\"}".formatted(PASSWORD))
              .expect(201)
              .path("token")
              .asText();
      String bosCup =
          server.http().post("/api/tournaments", bo, Cup.body("")).expect(201).path("id").asText();
      tab.open("/history");
      tab.page()
          .evaluate(
              """
              ([ann, bo, id, organiser, bosCup, guest, table, seat]) => Object.entries({
                accounts: [{name: 'Ann', token: ann}, {name: 'Bo', token: bo}],
                'organiser-tokens': [[id, organiser], [bosCup, bo]],
                'entrant-tokens': [[id, bo], [id, guest]],
                tickets: [{table, token: seat, playing: 'tic-tac-toe'}],
              }).forEach(([key, value]) => localStorage['parlor.' + key] = JSON.stringify(value))
              """,
              new String[] {
                ann, bo, cup.id(), cup.organiser(), bosCup, guestEntry, seat.table(), seat.token()
              });
      cup.post("join", bo, null).expect(204);

      // The account's own read of the guest's private table is refused.
      tab.expectFailedRequests();
      tab.open("/");
      tab.awaitSignedIn("Ann");
      tab.find(".activity a:has-text('Tic-tac-toe')").click();
      assertThat(tab.awaitTurn()).isTrue();
      tab.open("/tournaments/" + bosCup);
      tab.awaitText("summary:text('organiser')", "Are you the organiser?");
      tab.open("/tournaments/" + cup.id());
      tab.awaitText("[role=status]", "You are Ann");
      tab.button("Start").waitFor();
      assertThat((String) tab.page().evaluate("JSON.stringify(localStorage)"))
          .doesNotContain(cup.organiser());
      tab.button("Continue as Bo").click();
      tab.awaitText("[role=status]", "You are Bo");
      assertThat(tab.button("Start").count()).isZero();

      signInAgain(tab, "Bo");
      tab.find("#who a").click();
      tab.button("Sign out").click();
      tab.awaitText("#signed-out", "Bo is signed out");
      assertThat(tab.storage()).contains(seat.token()).doesNotContain(bo, cup.organiser());
      server.http().get("/api/me", bo).expect(200);
    }
  }

  @Test
  void theSchoolsRefusalIsWordedAndAPastedTokenSignsIn() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      String site = Json.object(server.http().get("/api/site").text()).put("oidc", true).toString();
      tab.page()
          .route(
              "**/api/site",
              route ->
                  route.fulfill(
                      new Route.FulfillOptions().setContentType("application/json").setBody(site)));
      tab.open("/sign-in");
      String school = "Sign in with your school";
      assertThat(tab.link(school).getAttribute("href")).isEqualTo("/api/sign-in/oidc");
      tab.page()
          .route(
              "**/api/sign-in/oidc*",
              route ->
                  route.fulfill(
                      new Route.FulfillOptions()
                          .setContentType("text/html")
                          .setBody("<h1>School</h1>")));
      for (String end : List.of("/oidc", "/oidc?switch=true")) {
        tab.link(school).click();
        tab.awaitText("h1", "School");
        assertThat(tab.page().url()).endsWith(end);
        tab.page().goBack();
      }

      tab.page().evaluate("localStorage.clear()");
      String zoe = server.signUp("Zoë").token();
      tab.open(
          server.http().post("/api/sign-in/links", zoe, "{}").expect(201).path("url").asText());
      tab.button("That is not me").click();
      assertThat(tab.link(school).getAttribute("href")).endsWith("?switch=true");

      tab.page().evaluate("localStorage.clear()");
      tab.open("/sign-in#error=not-on-roster");
      tab.awaitText(".fault", "not on this server's roster");
      assertThat(tab.link(school).getAttribute("href")).endsWith("?switch=true");
      tab.assertAccessible();

      tab.page().evaluate("sessionStorage['parlor.destination'] = '\"//elsewhere.test/\"'");
      tab.expectFailedRequests();
      tab.field("Code or token").fill("0".repeat(32));
      tab.button("Use it").click();
      tab.awaitText("form .fault", "no account's token");
      String name = "W".repeat(40);
      tab.field("Code or token").fill(server.signUp(name).token());
      tab.button("Use it").click();
      tab.awaitText("h1", name);

      String stray = Cup.bot(server, "connect4").token();
      tab.find("summary:text('already have')").click();
      tab.field("The bot's token").fill(stray);
      tab.button("Add it").click();
      tab.confirm("New token");
      tab.page().waitForCondition(() -> !tab.field("Its token").inputValue().equals(stray));
      server.http().get("/bot/account", tab.field("Its token").inputValue()).expect(200);
      tab.button("Add a device").click();
      tab.field("Sign-in link").waitFor();
      tab.assertAccessible();
      tab.confirm("Delete bot");
      tab.awaitCount(".bots li", 0);
    }
  }
}
