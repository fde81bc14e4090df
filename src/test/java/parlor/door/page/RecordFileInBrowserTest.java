package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.options.FilePayload;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;
import parlor.testing.TestServer;

class RecordFileInBrowserTest {
  private static final String DROP =
      """
      (text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], '<i>dropped.json'));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }
      """;

  @TempDir Path data;

  @Test
  void aPickedOrDroppedRecordIsReplayed() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      HttpSeat seat = HttpSeat.forfeitedAfterOneTurn(server.http(), "dicechess", 2);
      ObjectNode record =
          (ObjectNode) server.http().get("/api/matches/" + seat.id(), seat.token()).expect(200);
      record.withObject("/players/1").put("name", "<b>Bo</b>");
      String text = record.toString();

      tab.expectFailedRequests();
      tab.open("/matches/m99");
      tab.awaitText(".notice", "There is no such table or match");
      tab.page()
          .waitForFileChooser(() -> tab.button("Open a record").click())
          .setFiles(new FilePayload("match.json", "application/json", text.getBytes(UTF_16)));
      tab.awaitText(".status", "<b>Bo</b> wins by forfeit");
      Object end = tab.boardLabels();
      tab.button("Check the dice").click();
      tab.awaitText(".proof", "The dice were fair");
      tab.assertAccessible();
      tab.page().keyboard().press("Home");
      tab.page().waitForURL("**/replay?move=0");
      assertThat(tab.boardLabels()).isNotEqualTo(end);

      tab.link("History").click();
      tab.awaitText("h1", "History");
      tab.page().evaluate(DROP, text.substring(0, 300));
      tab.awaitText(".notice", "No replay of <i>dropped.json");
      tab.awaitText(".notice", "it is cut off");
      tab.assertAccessible();
      tab.page().evaluate(DROP, " ".repeat(2 << 20) + text);
      tab.awaitText(".notice", "may take 2 MiB");
      tab.page().evaluate(DROP, record.put("rules_version", 99).toString());
      tab.awaitText(".from-file", "without a board");
      tab.awaitText(".generic", "kind:");
      tab.saveScreenshot(1024);
    }
  }
}
