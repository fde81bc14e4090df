package parlor.door.line;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.TestServer;
import parlor.testing.Transport;

/** A rig whose tests share one server, so none of them may restart it or rely on its ids. */
public abstract class SharedServerRig extends LineRig {
  private static TestServer server;

  public SharedServerRig(Transport transport) {
    super(transport);
  }

  @BeforeAll
  static void startServer(@TempDir Path data) {
    server = new TestServer(data, "games.connect4.turn-limit=20s");
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Override
  public TestServer server() {
    return server;
  }
}
