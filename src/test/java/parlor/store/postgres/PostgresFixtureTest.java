package parlor.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.cli.Ran;
import parlor.store.FixtureCase;
import parlor.store.PostgresDumps;
import parlor.store.copy.Moves;
import parlor.testing.Postgres;
import parlor.testing.TestServer;

/** Databases as earlier releases wrote them. The first holds all that older formats brought. */
class PostgresFixtureTest extends FixtureCase {
  @AutoClose private final Postgres database = Postgres.newDatabase();

  protected static List<String> fixtures() throws IOException {
    return PostgresDumps.names();
  }

  @Override
  protected TestServer serve(String fixture, String... settings) throws IOException {
    PostgresDumps.load(fixtures().contains(fixture) ? fixture : fixtures().get(0), database);
    return Moves.serve(folder, database, settings);
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void itCanBeBackedUpBeforeAnUpgrade(String fixture) throws IOException {
    PostgresDumps.load(fixture, database);
    Path backup = Moves.backUp(database, folder.resolve("backup"));
    assertThat(Ran.parlor("verify", "--data", backup).said()).contains("matches are right");
  }
}
