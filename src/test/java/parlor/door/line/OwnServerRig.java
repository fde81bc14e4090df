package parlor.door.line;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.TestServer;
import parlor.testing.Transport;

/** A rig in which each test starts a server of its own. */
public abstract class OwnServerRig extends LineRig {
  @TempDir public Path folder;
  private TestServer server;

  public OwnServerRig(Transport transport) {
    super(transport);
  }

  public void serve(String... settings) {
    server = new TestServer(folder.resolve("data"), settings);
  }

  @AfterEach
  void stopServer() {
    if (server != null) {
      server.close();
    }
  }

  @Override
  public TestServer server() {
    return server;
  }
}
