package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.JarServer;

class MainIT {
  @TempDir Path folder;

  private record Run(int exit, String out, String err) {}

  private Run run(String input, String... arguments) throws Exception {
    Path err = folder.resolve("err");
    Process process = JarServer.command(folder, arguments).redirectError(err.toFile()).start();
    try (OutputStream stdin = process.getOutputStream()) {
      stdin.write(input.getBytes(UTF_8));
    }
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }

  private void assertStopsWithOneLine(String cause, String... arguments) throws Exception {
    Run run = run("", arguments);
    assertThat(run.exit()).isNotZero();
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).hasLineCount(1).contains(cause);
  }

  @Test
  void servesFromAnEmptyFolderRefusesASecondServerAndStopsCleanly() throws Exception {
    try (JarServer server = new JarServer(folder)) {
      assertThat(server.http().get("/health").expect(200).path("status").asText()).isEqualTo("ok");
      assertThat(server.log().lines())
          .satisfiesExactly(
              line -> assertThat(line).contains("Config file: none"),
              line -> assertThat(line).endsWith(folder.toRealPath().resolve("data") + " (new)"),
              line -> assertThat(line).contains("Try next"),
              line ->
                  assertThat(line)
                      .containsPattern("Limits: [0-9,]+ connections, [0-9,]+ live matches"));
      assertStopsWithOneLine("is in use by another Parlor", "--http-port=0", "--telnet-port=0");
      assertStopsWithOneLine(
          "port " + server.httpPort(), "--data=other", "--http-port=" + server.httpPort());

      server.process().destroy();
      server.process().waitFor();
      assertThat(server.log()).hasLineCount(4);
      assertThat(folder.resolve("data/parlor.db-wal")).doesNotExist();
    }
  }

  @Test
  void withoutAStoreUrlItLoadsNothingOfPostgres() throws Exception {
    try (JarServer server =
        new JarServer(folder, command -> command.add(1, "-Xlog:class+load:file=classes.txt"))) {
      server.http().get("/api/matches").expect(200);
      assertThat(Files.readAllLines(folder.resolve("classes.txt")))
          .anyMatch(line -> line.contains(" org.sqlite."))
          .noneMatch(line -> line.contains(".cockroachdb."))
          .filteredOn(
              line -> line.matches(".* (org.postgresql|com.zaxxer|parlor.store.postgres)\\..*"))
          // The settings' lambdas name that one type.
          .allMatch(line -> line.contains(".PostgresUrl "));
    }
  }

  @Test
  void theJarHasTheLicencesThatShareAFileName() throws Exception {
    try (FileSystem jar = FileSystems.newFileSystem(Path.of("target", "parlor.jar"))) {
      assertThat(Files.readString(jar.getPath("META-INF/LICENSE")))
          .contains("Apache License", "PostgreSQL Global Development Group");
    }
  }

  @Test
  void aWrongFlagOrKeyStopsTheStart() throws Exception {
    assertStopsWithOneLine("--prot", "--prot", "1");
    assertStopsWithOneLine("Did you mean house.pace?", "--set", "house.pase=1s");
    assertThat(folder.resolve("data")).doesNotExist();
  }

  @Test
  void saysItsVersionAndItsCommands() throws Exception {
    assertThat(run("", "--version").out()).matches("Parlor \\d+\\.\\d+\\.\\d+\\R");
    assertThat(run("", "--help").out()).contains("--set", "dicechess-turns");
  }

  @Test
  void listsDiceChessTurns() throws Exception {
    Run run =
        run("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 NBK\n", "dicechess-turns");
    assertThat(run.out().lines().map(line -> line.split("\\|", 2)[0]))
        .containsExactly("b1a3", "b1c3", "g1f3", "g1h3", "");
  }
}
