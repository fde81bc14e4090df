package parlor.door.page;

import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** A tab for each test, on a server that its class starts. */
abstract class TabCase {
  static TestServer server;
  Tab tab;

  @BeforeEach
  void openTab() {
    tab = new Tab(server);
  }

  @AfterEach
  void closeTab() {
    if (tab != null) {
      tab.close();
    }
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
      server = null;
    }
  }
}
