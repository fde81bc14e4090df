package parlor.store.sqlite;

import java.io.IOException;
import parlor.store.FixtureCase;
import parlor.testing.TestServer;

/** Each fixture, opened as the data folder that it is. */
class FixtureTest extends FixtureCase {
  @Override
  protected TestServer serve(String fixture, String... settings) throws IOException {
    return new TestServer(copyOf(fixture, folder), settings);
  }
}
