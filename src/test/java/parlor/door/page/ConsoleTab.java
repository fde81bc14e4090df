package parlor.door.page;

import com.microsoft.playwright.Download;
import java.io.IOException;
import java.nio.file.Files;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** The steps that the console's tests share. */
record ConsoleTab(TestServer server, Tab tab) {
  void signIn() {
    tab.open("/console");
    submit("The operator's token", server.operatorToken());
    tab.awaitText("h1", "Health");
  }

  void submit(String label, String text) {
    tab.field(label).fill(text);
    tab.field(label).press("Enter");
  }

  void press(String button) {
    tab.button(button).click();
  }

  void follow(String link) {
    tab.link(link).first().click();
  }

  void confirm(String button) {
    press(button);
    tab.find("button.danger").click();
  }

  void awaitOutcome(String text) {
    tab.awaitText(".outcome-bar", text);
  }

  /** As on a return to the tab, which spares the wait for the next poll. */
  void refresh() {
    tab.page().evaluate("document.dispatchEvent(new Event('visibilitychange'))");
  }

  String download(String button) throws IOException {
    Download file = tab.page().waitForDownload(() -> press(button));
    return Files.readString(file.path());
  }
}
