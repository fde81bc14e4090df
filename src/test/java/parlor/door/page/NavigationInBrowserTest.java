package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** The ways between the page's addresses. */
class NavigationInBrowserTest {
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
}
