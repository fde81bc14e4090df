package parlor.store.copy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import parlor.store.FixtureCase;
import parlor.store.sqlite.DataFolder;
import parlor.testing.Postgres;
import parlor.testing.TestServer;

/** Each fixture, moved to PostgreSQL. */
class MigratedFixtureTest extends FixtureCase {
  @AutoClose private final Postgres database = Postgres.newDatabase();

  @Override
  protected TestServer serve(String fixture, String... settings) throws IOException {
    Moves.migrate(copyOf(fixture, folder), database).said();
    assertThat(DataFolder.databaseIn(folder))
        .hasSameBinaryContentAs(DataFolder.databaseIn(FIXTURES.resolve(fixture)));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("parlor.db", "lock", "store-url");
    return Moves.serve(folder, database, settings);
  }
}
