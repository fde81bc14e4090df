package parlor.store;

import java.nio.file.Path;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import parlor.base.StartFailure;
import parlor.store.postgres.PostgresDatabase;
import parlor.store.postgres.PostgresSchema;
import parlor.store.postgres.PostgresUrl;
import parlor.store.sqlite.SqliteDatabase;
import parlor.store.sqlite.StoreUrlFile;

/** Where a store is: in the PostgreSQL database of the URL, or else in the data folder. */
public record StoreLocation(Path folder, Optional<PostgresUrl> url) {
  /** Refuses to serve from a store that lacks what this folder's server has stored so far. */
  void requireSameAsBefore() {
    StoreUrlFile file = new StoreUrlFile(folder);
    if (url.isEmpty()) {
      file.requireAbsent();
    } else if (file.hasOwnStore()) {
      throw new StartFailure(
          ("store.url is set, but the data folder %s has a store of its own, which was never moved."
                  + " Move it with: parlor migrate --data %<s --to URL. Or unset store.url to serve"
                  + " it as it is, or pass another folder with --data to leave it behind.")
              .formatted(folder));
    } else if (file.exists() && !new PostgresSchema(url.get()).hasBeenUsed()) {
      throw new StartFailure(
          file.whereabouts()
              + ", but there is no Parlor store in "
              + url.get()
              + ". Correct store.url, or restore the database. Or "
              + file.howToLeave());
    }
  }

  /** Once a server has the store. */
  void noteInFolder() {
    url.ifPresent(database -> new StoreUrlFile(folder).write(database.toString()));
  }

  Handle openForReading() {
    return url.isPresent()
        ? PostgresDatabase.openForReading(url.get())
        : SqliteDatabase.openForReading(folder);
  }

  /** For messages. */
  @Override
  public String toString() {
    return url.isPresent() ? url.get().toString() : folder.toString();
  }
}
