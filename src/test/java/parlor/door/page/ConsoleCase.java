package parlor.door.page;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** A new server for each test, with the operator signed in to its console. */
abstract class ConsoleCase {
  @TempDir Path data;
  TestServer server;
  Tab tab;
  ConsoleTab console;

  @BeforeEach
  void signIn() {
    server = new TestServer(data);
    tab = new Tab(server);
    console = new ConsoleTab(server, tab);
    console.signIn();
  }

  @AfterEach
  void close() {
    try {
      // There is none if the test was skipped for want of a browser.
      if (tab != null) {
        tab.close();
      }
    } finally {
      server.close();
    }
  }
}
