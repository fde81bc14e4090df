package parlor.testing;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The PostgreSQL databases that stand in for data folders' own. Each lasts as long as its folder,
 * so a test may stop its server, look at the store, and start another.
 */
final class FolderDatabases {
  private static final Map<Path, Postgres> BY_FOLDER = new HashMap<>();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(FolderDatabases::dropAll));
  }

  private FolderDatabases() {}

  static synchronized Optional<Postgres> of(Path data) {
    return Optional.ofNullable(BY_FOLDER.get(data));
  }

  static synchronized Postgres assign(Path data) {
    for (Path folder : List.copyOf(BY_FOLDER.keySet())) {
      if (Files.notExists(folder)) {
        BY_FOLDER.remove(folder).close();
      }
    }
    return BY_FOLDER.computeIfAbsent(data, folder -> Postgres.newDatabase());
  }

  private static synchronized void dropAll() {
    BY_FOLDER.values().forEach(Postgres::close);
  }
}
