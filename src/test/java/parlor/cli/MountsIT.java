package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.JarServer;
import parlor.testing.Needs;
import parlor.testing.TestServer;

/** The jar on real mounts, each in a mount namespace that ends with its process. */
class MountsIT {
  @TempDir Path folder;

  @BeforeEach
  void needsNamespaces() throws Exception {
    Process trial =
        new ProcessBuilder(Needs.program("unshare").toString(), "-rm", "mount", "--bind", ".", ".")
            .start();
    Needs.require(trial.waitFor() == 0, "this user may make no mount namespace");
    for (String name : List.of("data", "tmp", "home")) {
      Files.createDirectory(folder.resolve(name));
    }
  }

  /** Mounts each of the folders again with the option. */
  private Consumer<List<String>> mounted(String option, String folders, String... javaFlags) {
    String script =
        "for each in %s; do mount --bind $each $each && mount -o remount,bind,%s $each || exit; done;"
                .formatted(folders, option)
            + " exec \"$@\"";
    return command -> {
      command.add(1, "-Duser.home=" + folder.resolve("home"));
      command.addAll(1, List.of(javaFlags));
      command.addAll(0, List.of("unshare", "-rm", "sh", "-c", script, "sh"));
    };
  }

  private Ran run(Consumer<List<String>> adjust, String arguments) throws Exception {
    ProcessBuilder command = JarServer.command(folder, arguments.split(" ", -1));
    adjust.accept(command.command());
    Path out = folder.resolve("out");
    Path err = folder.resolve("err");
    int exit = command.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Ran(exit, Files.readString(out), Files.readString(err));
  }

  private void assertNoLitter() {
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
    assertThat(folder.resolve("home")).isEmptyDirectory();
  }

  @Test
  void aServerRunsOnANoexecFolderAndAKillLeavesNoLitter() throws IOException {
    try (JarServer server = new JarServer(folder, mounted("noexec", "data"))) {
      server.http().get("/health").expect(200);
      assertThat(server.log()).doesNotContain("WARN", "ERROR");
    }
    assertNoLitter();
  }

  @Test
  void theCommandsRunThoughTheTemporaryFolderIsNoexecToo() throws Exception {
    new TestServer(folder.resolve("data")).close();
    for (String arguments :
        List.of("backup copy", "duel --game tic-tac-toe --games 2 house/random house/random")) {
      Ran ran = run(mounted("noexec", "data tmp"), arguments);
      assertThat(ran.said()).isNotEmpty();
      assertThat(ran.err()).doesNotContain("WARN", "ERROR");
    }
    assertNoLitter();
  }

  @Test
  void theOperatorsFolderForTheLibraryCountsAndOneLineSaysWhyItFails() throws Exception {
    assertThat(run(mounted("noexec", "home", "-Dorg.sqlite.tmpdir=home"), "--http-port=0").cause())
        .contains("cannot be run from home (", "noexec");
    assertNoLitter();
  }

  @Test
  void aReadOnlyFolderIsReadButNotServed() throws Exception {
    new TestServer(folder.resolve("data")).close();
    assertThat(run(mounted("ro", "data"), "--http-port=0").cause())
        .contains("Read-only file system");
    run(mounted("ro", "data"), "verify --data data").said();
  }

  @Test
  void anotherUsersFilesAreServedIfTheyCanBeWrittenAndNamedIfNot() throws Exception {
    Needs.require(System.getProperty("user.name").equals("root"), "only root gives files away");
    Path data = folder.resolve("data");
    new TestServer(data).close();
    Path database = data.resolve("parlor.db");
    Files.setAttribute(database, "unix:uid", 12_345);
    // In its namespace the server has no power over the files of a user who is not mapped there.
    Consumer<List<String>> stranger = mounted("nosuid", "data");
    assertThat(run(stranger, "export").cause()).contains("permission denied");
    Files.setPosixFilePermissions(database, PosixFilePermissions.fromString("rw-r-----"));
    assertThat(run(stranger, "--http-port=0").cause()).contains("parlor.db: permission denied");
    Files.setPosixFilePermissions(database, PosixFilePermissions.fromString("rw-rw----"));
    try (JarServer server = new JarServer(folder, stranger)) {
      server.http().get("/health").expect(200);
    }
  }
}
