package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.Tab;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** Tournaments of three or more seats, on the page and on the projector. */
class LargerTablesInBrowserTest {
  private static final Duration FLUSH = Duration.ofMillis(250);
  private static final List<String> NAMES =
      List.of("Ann", "Bo", "Cy", "Di", "Edmund Oppenheimer", "Flo", "Gus", "Hal", "Ivy", "Jo");

  @TempDir Path data;

  private static Cup started(TestServer server, String format, int entrants) {
    Cup cup =
        Cup.create(
            server,
            "'game': 'liars-dice', 'format': '%s', 'seats': 4, 'games_per_pairing': 1, 'turn_limit': 600"
                .formatted(format));
    NAMES.subList(0, entrants).forEach(cup::guest);
    return cup.order("start");
  }

  private static void byName(TestTable table) {
    Cup.placeInOrder(table, Play.match(table).names().stream().sorted().toArray(String[]::new));
  }

  private static void assertFitsAPhoneAndADesk(Tab tab) {
    for (int width : List.of(375, 1024)) {
      tab.page().setViewportSize(width, 768);
      tab.saveScreenshot(width);
      assertThat(tab.page().evaluate("document.documentElement.scrollWidth")).isEqualTo(width);
    }
  }

  @Test
  void theFormMakesTablesOfFourAndAnEntrantIsSeatedAtOne() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      tab.open("/tournaments/new");
      tab.field("Tournament's name").fill("Dice night");
      tab.field("Your name").fill("Teacher");
      assertThat(tab.find("legend:text('Seats at a table')").count()).isZero();
      tab.field("Liar's Dice").check();
      tab.find("label.chip:text-is('4')").click();
      assertThat(tab.field("Matches a table").inputValue()).isEqualTo("4");
      tab.field("Round robin").check();
      assertThat(tab.field("Matches a table").inputValue()).isEqualTo("1");
      tab.field("Rounds").fill("30");
      tab.awaitText(".workload", "each plays about 30 matches");
      tab.field("Rounds").fill("");
      tab.field("Swiss").check();
      tab.field("Entrants you expect").fill("18");
      tab.awaitText(".workload", "up to 20 matches in 5 rounds. In each round 2 sit out");
      tab.field("house/random").fill("3");
      tab.assertAccessible();
      assertFitsAPhoneAndADesk(tab);
      tab.button("Create").click();
      tab.awaitText(".titled", "tables of 4 · 4 matches a table");
      tab.awaitText(".panels", "It needs at least 4 entrants.");
      tab.button("Join").click();
      tab.awaitCount(".entrants li", 4);
      tab.button("Start").click();
      tab.awaitCount(".players li", 4);
      assertFitsAPhoneAndADesk(tab);
    }
  }

  @Test
  void aRoundRobinsCrosstableHasWhatEachTookFromEach() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = started(server, "round-robin", 5);
      cup.playOut(LargerTablesInBrowserTest::byName);
      tab.open("/tournaments/" + cup.id());
      tab.awaitText(".stage-line", "Ann wins");
      assertFitsAPhoneAndADesk(tab);
      assertThat(tab.find("tbody tr:nth-child(2) td.versus").allInnerTexts())
          .containsExactly("0", "", "3", "3", "3");
      tab.assertAccessible();
    }
  }

  @Test
  void aSwissShowsItsTablesAndWhoSitsOut() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = started(server, "swiss", 10);
      cup.live(2).forEach(LargerTablesInBrowserTest::byName);
      cup.live(2);
      tab.open("/tournaments/" + cup.id());
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() == 2);
      assertFitsAPhoneAndADesk(tab);
      assertThat(tab.find(".pairing").all())
          .map(card -> card.locator(".name").count())
          .containsExactly(4, 4, 2);
      assertThat(tab.find("tbody td.versus").first().innerText()).matches("3\\s*t1");
      tab.open("/tournaments/" + cup.id() + "/projector");
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() == 2);
      tab.saveScreenshot(1024);
      tab.assertAccessible();
    }
  }

  @Test
  void aBracketShowsWhoGoesOnFromEachTable() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Cup cup = started(server, "knockout", 7);
      cup.live(2).forEach(LargerTablesInBrowserTest::byName);
      cup.until(shown -> shown.path("round").asInt() == 2);
      tab.open("/tournaments/" + cup.id());
      tab.awaitCount(".bracket-round", 2);
      assertFitsAPhoneAndADesk(tab);
      assertThat(tab.find(".bracket .winner .name").allInnerTexts())
          .containsExactlyInAnyOrder("Ann", "Bo", "Cy", "Di");
      tab.open("/tournaments/" + cup.id() + "/projector");
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() >= 1);
      tab.saveScreenshot(1024);
      cup.playOut(LargerTablesInBrowserTest::byName);
      tab.awaitText(".stage-line", "Ann wins");
      tab.saveScreenshot(1024);
      assertThat(tab.find(".scores bdi").allInnerTexts()).startsWith("Ann", "Bo", "Cy", "Di");
      tab.assertAccessible();
    }
  }
}
