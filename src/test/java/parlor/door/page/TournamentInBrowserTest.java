package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Tournaments as their organiser, their entrants and a room see them, and the ratings after. */
class TournamentInBrowserTest {
  private static final Duration FLUSH = Duration.ofMillis(250);
  private static final String NAME = "<b>8b</b> 杯";

  @TempDir Path data;

  @Test
  void aClassPlaysARatedTournamentFromTheFormToTheCsvAndThePlot() throws IOException {
    try (TestServer server = new TestServer(data);
        Tab teacher = new Tab(server);
        Tab ann = new Tab(server);
        Tab bo = new Tab(server)) {
      teacher.expectFailedRequests();
      create(teacher);
      teacher.button("Start").click();
      teacher.awaitText(".fault", "at least two entrants");

      String link = teacher.field("Link for entrants").inputValue();
      join(ann, link, "Анна");
      join(bo, link, "Bo");
      assertThat(bo.button("Start").count()).isZero();
      bo.link("History").click();
      teacher.awaitCount(".entrants li", 2);
      teacher.awaitCount(".fault", 0);
      teacher
          .button("Cancel tournament")
          .dblclick(new Locator.DblclickOptions().setPosition(20, 10));
      assertThat(teacher.button("Yes, cancel it").count()).as("after a double click").isOne();
      teacher.find("h1").click();
      teacher.assertAccessible();
      teacher.button("Start").click();

      // Bo is fetched from the history, and neither opens a match by hand.
      for (int cell : List.of(0, 3, 1, 4, 2)) {
        (cell < 3 ? ann : bo).cell("Cell " + cell).click();
      }
      bo.awaitText(".players li:first-child", "X · you");
      bo.cell("Cell 0").click();
      ann.awaitText(".players li:last-child", "O · you");
      ann.cell("Cell 4").click();
      assertThat(bo.awaitTurn()).isTrue();
      bo.button("Forfeit").click();
      bo.button("Yes, forfeit").click();

      teacher.awaitText(".stage-line", "Finished: Анна wins");
      assertThat(teacher.find("td.versus").allInnerTexts()).containsExactly("", "2", "0", "");
      assertThat(teacher.download("Download CSV"))
          .containsSubsequence("\r\n1,Анна,2,2,0,0,0,in,0,0,0,", "\r\n2,Bo,0,0,0,2,0,in,0,0,0,");
      readRatings(teacher);
    }
  }

  private static void create(Tab tab) {
    tab.open("/tournaments");
    tab.link("New tournament").click();
    tab.field("Tournament's name").fill(NAME);
    tab.field("Your name").fill("Teacher");
    tab.field("Tic-tac-toe").check();
    tab.field("Entrants you expect").fill("30");
    tab.awaitText(".workload", "each plays 10 matches in 5 rounds");
    tab.field("Round robin").check();
    tab.awaitText(".workload", "each plays 58 matches in 29 rounds");
    tab.field("By invitation").check();
    tab.field("Rated").check();
    tab.assertAccessible();
    LostAnswer.to(tab, "**/api/accounts", "Create", "for a sign-in link");
    LostAnswer.to(tab, "**/api/tournaments", "Create", "Look in the list");
    tab.button("Create").click();
    tab.awaitText("h1", NAME);
  }

  private static void join(Tab tab, String link, String name) {
    tab.open(link);
    tab.field("Your name").fill(name);
    tab.button("Join").click();
    tab.awaitText("[role=status]", "You are " + name);
  }

  private static void readRatings(Tab tab) {
    tab.link("Ratings").click();
    tab.awaitText("h1", "Leaderboard");
    tab.awaitText("tbody tr:first-child", "Анна");
    tab.awaitText("tbody tr:first-child .points", "1720?");
    tab.assertAccessible();
    tab.link("Анна").click();
    tab.find("[aria-label^='The rating went from 1500 to 1720'] canvas").waitFor();
    tab.awaitText(".u-legend", "1720");
    tab.awaitCount(".matches li", 2);
    tab.assertAccessible();
  }

  @Test
  void theProjectorFollowsASwissAndShowsItsCodeToTheOrganiserAlone() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup =
          Cup.create(
              server,
              "'format': 'swiss', 'games_per_pairing': 1, 'invite_only': true, 'turn_limit': 600");
      for (String name : List.of("Ann", "Bo", "Cy", "Di", "W".repeat(24))) {
        cup.post("join", null, "{'name': '%s', 'code': '%s'}".formatted(name, cup.code()))
            .expect(200);
      }
      String address = "/tournaments/" + cup.id();
      tab.expectFailedRequests();
      tab.open(address + "/projector");
      tab.awaitText(".notice", "Ask the organiser");
      assertThat(tab.page().content()).doesNotContain(cup.code());

      tab.open(address);
      tab.find("summary").click();
      tab.field("Your token").fill(cup.organiser());
      tab.button("Take control").click();
      tab.button("Give up control").waitFor();
      assertThat((String) tab.page().evaluate("JSON.stringify(localStorage)"))
          .doesNotContain(cup.organiser());
      String colleague = server.signUp("Mr Poe").token();
      tab.find("summary:text('co-organiser')").click();
      tab.field("Co-organiser").fill("mr poe");
      tab.button("Add").click();
      tab.button("Take off Mr Poe").click();
      tab.awaitCount(".items li", 1);
      cup.post("start", colleague, null).expect(403);
      tab.open(address + "/projector");
      tab.awaitText(".typed-code", cup.code());
      assertThat(
              tab.find(".gathering img")
                  .evaluate("qr => qr.decode().then(() => qr.naturalWidth > 0)"))
          .isEqualTo(true);

      cup.order("start").live(2).forEach(Cup::firstWins);
      cup.until(shown -> shown.path("round").asInt() == 2);
      tab.awaitText(".stage-line", "Round 2 of 3");
      Play.moves(cup.live(2).get(0), 4);
      tab.advanceUntil(FLUSH, () -> tab.find(".round-boards .stage .cross").count() == 1);
      tab.awaitCount(".round-boards li", 2);
      tab.awaitCount("td.versus.won", 2);
      tab.awaitCount("td.versus.live", 4);
      tab.awaitCount("td.versus :text('bye')", 2);
      tab.assertAccessible();

      tab.find("h1 a").click();
      tab.awaitText(
          ".early-finish", "drops 2 running matches, 1 bye and 1 later round. Nobody would win.");
      tab.button("Stop after this round").click();
      tab.awaitText(".stage-line", "Round 2 of 3, the last to be played");
      tab.button("Play all rounds").click();
      tab.button("Stop after this round").waitFor();
      tab.button("Pause").click();
      tab.awaitText(".stage-line", "Paused in round 2");
      tab.button("Remove Di").click();
      tab.button("Yes, remove").click();
      tab.awaitText("tr.gone", "Di removed");
      tab.button("Finish early").click();
      tab.button("Yes, finish now").click();
      tab.awaitText(".stage-line", "Finished: a tie for first place");
      tab.awaitCount("th.versus", 1);
      tab.button("Give up control").click();
      tab.awaitText("h1", "A private tournament");
      assertThat(tab.storage()).doesNotContain(cup.organiser());
    }
  }

  @Test
  void aGuestWithoutTheCodeAsksAndIsToldTheAnswer() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = Cup.create(server, "'invite_only': true, 'rated': true, 'format': 'knockout'");
      tab.expectFailedRequests();
      tab.open("/tournaments/" + cup.id());
      tab.awaitText("h1", "A private tournament");
      tab.field("Your name").fill("Ли");
      LostAnswer.to(tab, "**/ask", "Ask to be let in", "the same seat");
      tab.button("Ask to be let in").click();
      tab.awaitText("[role=status]", "You have asked");
      tab.awaitText(".panel:has([role=status]) .note", "a guest's matches are not rated");
      tab.find("summary:text('Enter your bot')").click();
      tab.button("Get the lines").click();
      assertThat(tab.field("Lines to paste").inputValue()).contains(cup.id() + "/ask");
      for (String name : List.of("Ann", "Bo")) {
        cup.post("join", null, "{'name': '%s', 'code': '%s'}".formatted(name, cup.code()))
            .expect(200);
      }
      cup.order("start");
      tab.awaitText("[role=status]", "too late");
      cup.post("decline", cup.organiser(), "{'player': 'Ли'}").expect(204);
      tab.awaitText("[role=status]", "has not let you in");
    }
  }

  @Test
  void aLargeTournamentThatIsOverFetchesEachRoundsMatches() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = Cup.create(server, "'format': 'swiss', 'rounds': 2, 'games_per_pairing': 1");
      IntStream.range(0, 42).forEach(pupil -> cup.guest("Pupil " + pupil));
      cup.order("start").playOut(Cup::firstWins);
      tab.open("/tournaments/" + cup.id());
      tab.awaitCount(".match-links a", 21);
      tab.find("summary:text-is('Round 1')").click();
      tab.awaitCount(".match-links a", 42);
      tab.find(".match-links a").first().click();
      tab.awaitText(".status", "Three in a row.");
    }
  }

  @Test
  void theCrosstableLeavesOutWalkoversThatThePointsDoNotCount() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = Cup.create(server, "'turn_limit': 600");
      List.of("Ann", "Bo", "Cy", "Di").forEach(cup::guest);
      cup.order("start").live(2);
      cup.post("remove", cup.organiser(), "{'player': 'Di'}").expect(204);
      cup.until(shown -> shown.path("early_finish").path("walkovers").asInt() == 1);
      cup.order("finish");
      tab.open("/tournaments/" + cup.id());
      tab.awaitText("tbody tr:first-child .points", "1");
      assertThat(tab.find("tbody tr:first-child td.versus").allInnerTexts()).containsOnly("", "1");
    }
  }

  @Test
  void aBracketShowsByesAndALot() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = Cup.create(server, "'format': 'knockout'");
      List.of("Ann", "Bo", "Cy").forEach(cup::guest);
      String winner =
          cup.order("start")
              .playOut(Cup::firstWins)
              .path("standings")
              .path(0)
              .path("player")
              .asText();

      tab.open("/tournaments");
      tab.awaitText(".matches", "Finished · Knockout · 3 entrants");
      tab.open("/tournaments/" + cup.id() + "/projector");
      tab.awaitText(".stage-line", winner + " wins");
      assertThat(tab.find(".pairing").first().textContent()).isEqualTo("Annbye");
      assertThat(tab.find(".winner").last().textContent()).isEqualTo(winner + "by lot3");
      tab.assertAccessible();
      tab.find("h1 a").click();
      tab.awaitCount(".match-links a", 12);
      tab.find("a.pairing").last().click();
      tab.awaitText(".status", "Three in a row.");
    }
  }
}
