package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.FixedGame;
import parlor.testing.Tab;
import parlor.testing.TestServer;

class RulesInBrowserTest {
  /** Indented, as a string literal inside a function is. */
  private static final String DESCRIBE =
      """
      {"title": "Fixed", "actions": [{"type": "pass"}], "rules":
       "Be the last to *pass*.\\r\\n\\r\\n    ## Scoring\\r\\n\\r\\n    1. <img src=x onerror=alert(1)>\\n    2. two\\n\\n    |Card|Points|\\n    |-|-|\\n    |Ace|11|\\n    "}
      """;

  @Test
  void aProgramsRulesAreShownBeforeAMatchAndAtItsTable(@TempDir Path folder) throws IOException {
    String game = FixedGame.setting(folder, DESCRIBE, "{}", "[{\"type\": \"pass\"}]");
    try (TestServer server = new TestServer(folder.resolve("data"), game);
        Tab tab = new Tab(server)) {
      tab.open("/play?game=fixed&opponent=house/random");
      tab.awaitText(".settings", "Be the last to pass.");
      tab.find("summary:text-is('Rules in full')").click();
      assertThat(tab.find(".rules-text li").allInnerTexts())
          .containsExactly("<img src=x onerror=alert(1)>", "two");
      assertThat(tab.find(".rules-text ol").evaluate("list => list.start")).isEqualTo(1);
      tab.assertAccessible();
      tab.field("Your name").fill("Ann");
      tab.find("button.primary").click();
      tab.find("summary:text-is('Rules and link')").click();
      assertThat(tab.find(".rules-text td").allInnerTexts()).containsExactly("Ace", "11");
      assertThat(tab.find(".rules-text em").innerText()).isEqualTo("pass");
      tab.assertAccessible();
    }
  }
}
