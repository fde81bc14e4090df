package parlor.store.copy;

import java.nio.file.Path;
import java.util.stream.Stream;
import parlor.cli.Ran;
import parlor.testing.Postgres;
import parlor.testing.TestServer;

/** The steps of an operator who moves a store. */
public final class Moves {
  private Moves() {}

  public static Ran migrate(Path data, Postgres database) {
    return Ran.parlor("migrate", "--data", data, "--to", database.url());
  }

  /** Gives the backup. */
  public static Path backUp(Postgres database, Path target) {
    Ran.parlor("backup", "--set", "store.url=" + database.url(), target).said();
    return target;
  }

  public static TestServer serve(Path data, Postgres database, String... settings) {
    return new TestServer(
        data,
        Stream.concat(Stream.of("store.url=" + database.url()), Stream.of(settings))
            .toArray(String[]::new));
  }
}
