package parlor.testing;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A server of each test's own, whose house bots move with no pause. */
public abstract class OwnServerCase {
  public TestServer server;

  @BeforeEach
  protected void startServer(@TempDir Path data) {
    server = new TestServer(data, "house.pace=0ms");
  }

  @AfterEach
  protected void stopServer() {
    server.close();
  }
}
