package parlor.testing;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import parlor.base.Time;
import parlor.store.Store;
import parlor.store.postgres.PostgresUrl;
import parlor.store.sqlite.DataFolder;

/** A real store with no server around it. */
public record TestStore(DataFolder folder, Store store) implements AutoCloseable {
  /** {@code keep} is how long unrated matches stay. */
  public static TestStore open(Database.Kind kind, Path data, Optional<Duration> keep, Time time) {
    Optional<PostgresUrl> url =
        kind.urlFor(data).map(text -> PostgresUrl.parse(text, Optional.empty(), Optional.empty()));
    DataFolder folder = DataFolder.claim(data);
    Store.Settings settings = new Store.Settings(url, Store.Sync.PROCESS_CRASH, keep, 0);
    return new TestStore(folder, new Store(folder, settings, time, healthy -> {}));
  }

  @Override
  public void close() {
    store.close();
    folder.close();
  }
}
