package parlor.process.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.cli.ContestRun;
import parlor.testing.Filters;
import parlor.testing.Needs;

/** Each wall, tried by a bot on this test's own files and listener. */
class SandboxTest {
  /** Tells on stderr what each attempt gave, and then crashes so that the report quotes it. */
  private static final String ATTEMPTS =
      """
      import ctypes, json, mmap, os, signal, socket, sys, threading
      def attempt(name, deed):
          try: result = deed()
          except Exception: result = "refused"
          print(name, result, file=sys.stderr)
      def write(path, mebibytes=0):
          with open(path, "wb") as file:
              for _ in range(mebibytes): file.write(bytes(1 << 20))
          return "written"
      sys.stdin.readline()
      %s
      sys.exit(1)
      """;

  @TempDir Path folder;

  @BeforeEach
  void needsSandbox() {
    Filters.needSandbox();
  }

  private JsonNode faultOf(Path bot, String... flags) {
    return ContestRun.duel(
            "--game tic-tac-toe --games 2 --opening 0 --json",
            Stream.concat(Stream.of(flags), Stream.of("file:" + bot, "house/random")).toArray())
        .expect(0)
        .json()
        .at("/a/faults/0");
  }

  private List<String> attempts(String lines, String... flags) throws IOException {
    Path bot = Files.writeString(folder.resolve("probe.py"), ATTEMPTS.formatted(lines));
    return faultOf(bot, flags).path("stderr").valueStream().map(JsonNode::asText).toList();
  }

  @Test
  void aBotReachesNoFileProcessOrListenerThatATrustedOneDoes() throws IOException {
    Path secret = Files.writeString(folder.resolve("secret"), "marks");
    try (ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      String lines =
          """
          attempt("read", lambda: open("%s").read())
          attempt("write", lambda: write("%s"))
          attempt("connect", lambda: socket.create_connection(("127.0.0.1", %d)) and "connected")
          attempt("process", lambda: os.kill(%d, 0) or "seen")
          """
              .formatted(
                  secret,
                  folder.resolve("left"),
                  listener.getLocalPort(),
                  ProcessHandle.current().pid());
      assertThat(attempts(lines))
          .containsExactly("read refused", "write refused", "connect refused", "process refused");
      assertThat(folder.resolve("left")).doesNotExist();
      assertThat(attempts(lines, "--trust"))
          .containsExactly("read marks", "write written", "connect connected", "process seen");
    }
  }

  @Test
  void itIsNobodyAndHasOnlyItsOwnBoundedFolder() throws IOException {
    String lines =
        """
        attempt("root", lambda: "0" in open("/proc/self/uid_map").read().split()[:2])
        attempt("capabilities", lambda: int(open("/proc/self/status").read().split("CapEff:")[1].split()[0], 16))
        attempt("top", lambda: sorted(set(os.listdir("/")) & {"home", "var", "sys", "run", "mnt", "srv"}))
        attempt("variables", lambda: sorted(set(os.environ) - {"PWD", "LC_CTYPE"}))
        attempt("inherited", lambda: "PATH=" in open("/proc/1/environ").read())
        attempt("own code", lambda: write("bot.py"))
        attempt("system", lambda: write("/usr/bin/x"))
        attempt("top folder", lambda: write("/x"))
        attempt("devices", lambda: write("/dev/x"))
        attempt("small", lambda: write("notes", 8))
        attempt("large", lambda: write("/tmp/large", 70))
        """;
    assertThat(attempts(lines))
        .containsExactly(
            "root False",
            "capabilities 0",
            "top []",
            "variables ['HOME', 'LANG', 'PATH']",
            "inherited False",
            "own code refused",
            "system refused",
            "top folder refused",
            "devices refused",
            "small written",
            "large refused");
  }

  @Test
  void itCanNeitherLeaveItsCoreNorTakeWhatNobodyCounts() throws IOException {
    String lines =
        """
        def children():
            for count in range(200):
                try:
                    if os.fork() == 0: signal.pause()
                except OSError: return 50 < count < 64
        def own_group():
            group = os.getpgrp()
            os.setsid()
            return os.getpgrp() != group
        libc = ctypes.CDLL(None)
        attempt("cores", lambda: os.sched_setaffinity(0, range(os.cpu_count())) or len(os.sched_getaffinity(0)))
        attempt("own group", own_group)
        attempt("continue", lambda: os.kill(os.getpid(), signal.SIGCONT))
        attempt("timer", lambda: libc.timer_create(1, None, ctypes.byref(ctypes.c_void_p())))
        attempt("namespace", lambda: libc.unshare(0x10000000))
        attempt("shared", lambda: mmap.mmap(-1, 4096) and "mapped")
        attempt("memfd", lambda: os.memfd_create("x"))
        attempt("leap", lambda: len(bytes(1100 << 20)))
        attempt("children", children)
        """;
    assertThat(attempts(lines))
        .containsExactly(
            "cores 1",
            "own group False",
            "continue refused",
            "timer -1",
            "namespace -1",
            "shared refused",
            "memfd refused",
            "leap refused",
            "children True");
  }

  @Test
  void theMemoryOfAllItsProcessesCountsTogether() throws IOException {
    Path bot =
        Filters.write(
            folder, "herd", "os.fork(); os.fork()\nheld = b'x' * (30 << 20)\ntime.sleep(50)", "");
    JsonNode fault = faultOf(bot, "--set=hosting.memory=100MiB");
    assertThat(fault.path("cause").asText())
        .isEqualTo("It was ended for using over 100 MiB of memory.");
    assertThat(fault.path("count").asInt()).isEqualTo(2);
  }

  @Test
  void nothingIsKeptFromOneMatchToTheNext() throws IOException {
    Path bot =
        Filters.write(
            folder, "diarist", "for path in ('notes', '/tmp/notes'): open(path, 'x').close()", "");
    assertThat(faultOf(bot).isMissingNode()).isTrue();
  }

  @Test
  void aCompilerIsInTheSandboxToo() throws IOException {
    Needs.program("gcc");
    Path secret = Files.writeString(folder.resolve("secret"), "#error marks\n");
    Path bot = Files.writeString(folder.resolve("nosy.c"), "#include \"" + secret + "\"\n");
    assertThat(ContestRun.duel("--game connect4", "file:" + bot, "house/random").error())
        .contains("No such file")
        .doesNotContain("marks");
    assertThat(ContestRun.duel("--game connect4 --trust", "file:" + bot, "house/random").error())
        .contains("marks");
  }
}
