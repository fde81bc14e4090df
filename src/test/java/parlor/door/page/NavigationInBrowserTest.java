package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Tab;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** The ways between the page's addresses. */
class NavigationInBrowserTest {
  private static final Duration FLUSH = Duration.ofMillis(250);

  @TempDir Path data;

  @Test
  void onAPhoneTheMastheadIsOneRowThatLeadsEverywhere() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      tab.open("/history");
      tab.awaitText("#who", "Sign in");
      // Only the name's width matters here.
      tab.find("#who a").evaluate("a => { a.className = 'name'; a.textContent = 'W'.repeat(40); }");
      for (int width : List.of(780, 390, 360)) {
        tab.page().setViewportSize(width, 720);
        tab.saveScreenshot(width);
        double height = tab.find(".masthead").boundingBox().height;
        assertThat(height).isLessThanOrEqualTo(width > 400 ? 60 : 56);
        for (String part : List.of(".masthead [href='/play']", "#who a")) {
          BoundingBox box = tab.find(part).boundingBox();
          assertThat(box.y + box.height).as(part).isLessThanOrEqualTo(height);
          assertThat(box.x + box.width).as(part).isLessThanOrEqualTo(width);
        }
      }
      tab.button("More").click();
      tab.saveScreenshot(360);
      assertThat(tab.find(".masthead nav a:visible").allInnerTexts())
          .containsExactly("Watch", "Play", "Tournaments", "Ratings", "History", "API");
      tab.link("Ratings").click();
      tab.page().waitForURL("**/ratings");
      tab.awaitCount(".masthead nav a:visible", 2);
    }
  }

  @Test
  void backForwardAndAReloadReturnToThePlaceInTheHistoryAndOnTheWall() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      Plan plan =
          Plan.of(
              "connect4",
              List.of(Player.guest("Ada Lovelace"), Player.guest("Bo")),
              TimeControl.NONE);
      List<TestTable> tables =
          Stream.generate(() -> server.open(plan, "")).limit(140).toList().stream()
              .map(CompletableFuture::join)
              .toList();
      tables.stream().limit(70).map(TestTable::abort).toList().forEach(CompletableFuture::join);

      tab.open("/history");
      tab.field("Player").fill("love");
      tab.field("Connect-4").check();
      tab.page().waitForURL("**/history?search=love&game=connect4");
      tab.button("Older matches").click();
      tab.awaitCount(".matches li", 60);
      Locator row = tab.find(".matches a").nth(50);
      row.scrollIntoViewIfNeeded();
      Object link = row.getAttribute("href");
      Object inHistory = tab.page().evaluate("scrollY");
      tab.click(row);
      tab.find(".stepper").waitFor();
      tables.get(70).abort().join();
      tab.page().goBack();
      awaitPlace(tab, inHistory);
      assertThat(row.getAttribute("href")).as("though a match has ended since").isEqualTo(link);
      assertThat(tab.field("Player").inputValue()).isEqualTo("love");
      tab.page().reload();
      awaitPlace(tab, inHistory);
      tab.awaitCount(".matches li", 60);

      tab.link("Watch").dispatchEvent("click");
      tab.advanceUntil(FLUSH, () -> tab.find(".thumbnail").count() > 3);
      assertThat(tab.page().evaluate("scrollY")).isEqualTo(0);
      assertThat(tab.page().evaluate("scrollTo(0, 2500), scrollY")).isEqualTo(2500);
      tab.page().goBack();
      awaitPlace(tab, inHistory);
      tab.page().goForward();
      awaitPlace(tab, 2500);
      tab.find(".thumbnail").last().dispatchEvent("click");
      tab.find(".arena").waitFor();
      tab.page().goBack();
      awaitPlace(tab, 2500);
    }
  }

  private static void awaitPlace(Tab tab, Object top) {
    tab.advanceUntil(FLUSH, () -> tab.page().evaluate("scrollY").equals(top));
  }

  @Test
  void theApisDocsHaveTheBotApiBeforeTheOperatorsAndAWayBack() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      tab.expectFailedRequests();
      tab.open("/nope");
      tab.assertAccessible();
      tab.link("API").click();
      tab.find("[data-tag='Table API']").waitFor();
      tab.saveScreenshot(1024);
      // Swagger UI draws only those of so many routes that are in view.
      tab.page().setViewportSize(1024, 14_000);
      tab.find("[data-tag=Operator]").waitFor();
      assertThat(tab.find(".opblock-tag > a").allInnerTexts())
          .containsSubsequence("Table API", "Bot API", "Operator");
      tab.link("← Back to Parlor").click();
      tab.awaitText("h1", "Pull up a chair");
    }
  }
}
