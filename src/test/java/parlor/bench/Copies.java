package parlor.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import parlor.store.sqlite.DataFolder;
import parlor.testing.PostgresCluster;

/** A million finished matches, moved to PostgreSQL and back with a small heap. */
final class Copies {
  private static final int FINISHED = 1_000_000;

  private Copies() {}

  static void run(Setup setup, Loop loop, Report report) throws IOException, SQLException {
    try (PostgresCluster database = setup.newPostgres()) {
      Path folder = History.of(FINISHED, setup, loop);
      report.add("Database (MiB)", Files.size(DataFolder.databaseIn(folder)) / (double) (1 << 20));
      String url = database.url();
      report.add("migrate (s)", seconds(setup, "migrate", "--data=" + folder, "--to=" + url));
      String back = setup.scratch().resolve("back").toString();
      report.add(
          "backup from PostgreSQL (s)", seconds(setup, "backup", "--set=store.url=" + url, back));
    }
  }

  /** Until the command says that it is done. One that fails prints nothing there. */
  private static double seconds(Setup setup, String... arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of(Child.jdk("java"), "-Xmx64m"));
    command.addAll(setup.jvmFlags());
    command.addAll(List.of("-jar", setup.jar().toString()));
    command.addAll(List.of(arguments));
    long start = System.nanoTime();
    try (Child child = new Child(new ProcessBuilder(command), setup.scratch().resolve("log"))) {
      child.readLine();
      return (System.nanoTime() - start) / 1e9;
    }
  }
}
