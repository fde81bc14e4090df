package parlor.store.copy;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import parlor.store.FixtureCase;
import parlor.testing.Postgres;
import parlor.testing.TestServer;

/** Each fixture, moved to PostgreSQL and back. */
class ReturnedFixtureTest extends FixtureCase {
  @AutoClose private final Postgres database = Postgres.newDatabase();

  @Override
  protected TestServer serve(String fixture, String... settings) throws IOException {
    Moves.migrate(copyOf(fixture, folder.resolve("data")), database).said();
    return new TestServer(Moves.backUp(database, folder.resolve("back")), settings);
  }
}
