package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Cup;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Two pupils at one browser, in two tabs or one after the other. */
class SharedComputerTest {
  @TempDir Path data;

  @Test
  void twoGuestsKeepTheirEntriesAndSeats() {
    try (TestServer server = new TestServer(data);
        Tab ann = new Tab(server)) {
      Cup cup = Cup.create(server, "'turn_limit': 600");
      String address = "/tournaments/" + cup.id();
      ann.open(address);
      join(ann, "Ann");
      try (Tab bo = ann.another()) {
        bo.open(address);
        bo.button("Not you?").click();
        join(bo, "Bo");
      }
      ann.page().reload();
      ann.awaitText("[role=status]", "You are Ann");

      String table = "/tables/t" + cup.order("start").live(1).get(0).id();
      ann.cell("Cell 4").click();
      try (Tab bo = ann.another()) {
        bo.open(address);
        bo.button("Continue as Ann").waitFor();
        bo.button("Continue as Bo").click();
        bo.cell("Cell 0").click();
      }
      ann.open(table);
      ann.cell("Cell 8").click();
      ann.awaitText(".other-seats", "You are Ann");
      ann.button("Continue as Bo").click();
      ann.cell("Cell 1").click();
      ann.awaitCount(".transcript li", 4);
    }
  }

  @Test
  void aGuestsSeatsGoWithHerIntoAnAccountAndToNoOther() {
    try (TestServer server = new TestServer(data);
        Tab nia = new Tab(server);
        Tab other = nia.another()) {
      nia.open("/play?game=tic-tac-toe");
      nia.field("Your name").fill("Nia");
      nia.field("Private").check();
      nia.button("Start").click();
      nia.awaitTurn();
      String table = nia.page().url();
      Cup unrated = Cup.create(server, "'turn_limit': 600");
      nia.open("/tournaments/" + unrated.id());
      join(nia, "Nini");
      nia.open("/tournaments/" + Cup.create(server, "'rated': true").id());
      join(nia, "Nia");
      nia.awaitSignedIn("Nia");

      // A new tab has only the name to go by. The account's own read of the table is refused.
      other.expectFailedRequests();
      other.open("/");
      other.find(".activity a:has-text('Tic-tac-toe')").click();
      assertThat(other.awaitTurn()).isTrue();

      unrated.guest("Kim");
      unrated.order("start");
      nia.awaitText("[role=status]:has(bdi)", "You are Nini");
      nia.awaitText(".players", "· you");
      nia.awaitSignedIn("Nia");

      signIn(server, other, "Max");
      other.link("Watch").click();
      other.awaitText("h1", "Pull up a chair");
      assertThat(other.find(".activity a:has-text('Tic-tac-toe')").count()).isZero();
      other.open(table);
      other.awaitText(".other-seats", "You are watching.Continue as Nia");
      other.button("Continue as Nia").click();
      assertThat(other.awaitTurn()).isTrue();
    }
  }

  private static void join(Tab tab, String name) {
    tab.field("Your name").fill(name);
    tab.button("Join").click();
    tab.awaitText("[role=status]", "You are " + name);
  }

  @Test
  void eachTabStaysItsAccountAndSigningOutTakesOnlyThatOnesTokens() {
    try (TestServer server = new TestServer(data);
        Tab ann = new Tab(server);
        Tab other = ann.another()) {
      String annsToken = signIn(server, ann, "Ann");
      ann.button("Make a bot").click();
      String botToken = ann.field("Its token").inputValue();
      ann.link("Play").click();
      ann.field("A friend").check();
      ann.field("Tic-tac-toe").check();
      ann.button("Play as a guest").click();
      ann.field("Your name").waitFor();
      ann.button("Continue as Ann").click();
      ann.button("Get an invite link").click();
      String invite = ann.field("Invite link").inputValue();

      String bosToken = signIn(server, other, "Bo");
      other.open(invite);
      other.button("Join").click();
      ann.page().reload();
      ann.click(ann.cell("Cell 4"));
      other.cell("Cell 0").click();
      ann.awaitCount(".transcript li", 2);

      ann.expectFailedRequests();
      other.button("Continue as Ann").click();
      other.awaitSignedIn("Ann");
      other.find("#who a").click();
      other.confirm("Sign out");
      ann.awaitText("#signed-out", "Ann was signed out in another tab");
      assertThat(ann.storage() + other.storage())
          .contains(bosToken)
          .doesNotContain("Ann", annsToken, botToken, "invites");
      ann.page().waitForCondition(() -> server.http().get("/api/me", annsToken).status() == 401);

      other.page().evaluate("sessionStorage.clear()");
      other.open("/play");
      other.awaitText(".player-choice", "Playing as a guest.Continue as Bo");
    }
  }

  private static String signIn(TestServer server, Tab tab, String name) {
    String token = server.signUp(name).token();
    tab.open("/sign-in");
    tab.field("Code or token").fill(token);
    tab.button("Use it").click();
    tab.awaitSignedIn(name);
    return token;
  }
}
