package parlor.door.page;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.DesktopBrowser;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** A server, a match of two friends, and a Chromium that really hides its tabs. */
abstract class DesktopCase {
  @TempDir Path folder;
  TestServer server;
  DesktopBrowser browser;
  HttpSeat host;
  HttpSeat friend;

  @BeforeEach
  void start() throws IOException {
    server = new TestServer(folder.resolve("data"));
    browser = DesktopBrowser.chromium(server, folder.resolve("profile"));
    host =
        HttpSeat.create(
            server.http(), "{'game':'connect4','seats':['open','open'],'private':false}");
    friend = host.invite(1, "Bo");
  }

  @AfterEach
  void stop() throws IOException {
    try (TestServer running = server;
        DesktopBrowser open = browser) {
      // Without Chromium there is only the server to close.
    }
  }

  Tab tabWithOwnStream() {
    Tab tab = browser.newTab();
    tab.removeSharedWorker();
    return tab;
  }
}
