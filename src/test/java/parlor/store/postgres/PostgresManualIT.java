package parlor.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Http;
import parlor.testing.JarServer;
import parlor.testing.Manual;
import parlor.testing.PostgresCluster;

/** Sets a server up as docs/postgresql.md says, with only the ports changed. */
class PostgresManualIT {
  private static final String PASSWORD = "choose-your-own";

  @TempDir Path folder;
  private final Manual manual = new Manual("postgresql.md", 0);

  /** The cluster's superuser is named parlor too. */
  private String block(String label) throws Exception {
    return manual.blocks(label).get(0).replaceAll("(?<=USER |OWNER |ION |//)parlor", "ann");
  }

  @Test
  void theServerStartsAndShowsItsPasswordNowhere() throws Exception {
    try (PostgresCluster cluster = PostgresCluster.create()) {
      String setup = block("sql setup");
      cluster.jdbi().useHandle(psql -> psql.createScript(setup).executeAsSeparateStatements());
      String schema = block("sql schema");
      cluster.jdbi("parlor").useHandle(psql -> psql.execute(schema));
      String script =
          block("sh start")
              .replace(":5432", ":" + cluster.port())
              .replace("java -jar parlor.jar", "exec \"$@\"");
      // The driver's own log at its finest, as an operator in search of a fault may set it.
      Files.writeString(
          folder.resolve("logging.properties"),
          "handlers=java.util.logging.ConsoleHandler\norg.postgresql.level=ALL\n"
              + "java.util.logging.ConsoleHandler.level=ALL");

      try (JarServer server =
          new JarServer(
              folder,
              command -> {
                command.add(1, "-Dparlor.log=TRACE");
                command.add(1, "-Djava.util.logging.config.file=logging.properties");
                command.addAll(0, List.of("sh", "-c", script, "sh"));
              })) {
        Http http = server.http();
        String token = Files.readString(folder.resolve("data/admin-token")).strip();
        http.get("/health").expect(200);
        assertThat(List.of(http.get("/admin", token), http.get("/metrics", token)))
            .allSatisfy(answer -> assertThat(answer.status()).isEqualTo(200))
            .noneMatch(answer -> answer.text().contains(PASSWORD));
        assertThat(server.log())
            .contains("Store: postgres://localhost:" + cluster.port() + "/parlor")
            .doesNotContain(PASSWORD, "org.postgresql", "WARN", "ERROR");
        assertThat(folder.resolve("data"))
            .isDirectoryNotContaining("glob:**/parlor.db")
            .isDirectoryContaining("glob:**/store-url");
        assertThat(folder.resolve("data/store-url")).content().doesNotContain(PASSWORD);
      }
    }
  }
}
