package parlor.bots.handin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.cli.LeagueCommand;
import parlor.testing.Needs;
import picocli.CommandLine;

/** Each bot plays its first option, and is laid out as its language's tools would have it. */
class LanguagesTest {
  private static final String KEY = "\"options\":[";

  private static final String PYTHON =
      """
      import json, sys
      from brain import KEY
      for line in sys.stdin:
          print(json.dumps(json.loads(line)[KEY][0]), flush=True)
      """;

  private static final String NODE =
      ".createInterface({input: process.stdin}).on('line', line => console.log(JSON.stringify(JSON.parse(line).options[0])));\n";

  private static final String JAVA =
      """
      package course.ann;
      public class Player {
        public static void main(String[] arguments) throws Exception {
          String key = new String(Player.class.getResourceAsStream("/key.txt").readAllBytes());
          for (var in = new java.util.Scanner(System.in); in.hasNextLine(); ) {
            System.out.println(Brain.first(in.nextLine(), key));
          }
        }
      }
      """;

  private static final String JAVA_BRAIN =
      """
      package course.ann;
      class Brain {
        static String first(String line, String key) {
          int start = line.indexOf(key) + key.length();
          return line.substring(start, line.indexOf('}', start) + 1);
        }
      }
      """;

  /** It is C++ too. */
  private static final String C =
      """
      #include <stdio.h>
      #include <string.h>
      #include "key.h"
      int main(void) {
        static char line[65536];
        while (fgets(line, sizeof line, stdin)) {
          printf("%s}\\n", strtok(strstr(line, key) + strlen(key), "}"));
          fflush(stdout);
        }
      }
      """;

  private static final String RUST =
      """
      mod key;
      fn main() {
          for line in std::io::stdin().lines() {
              let line = line.unwrap();
              println!("{}}}", line.split(key::KEY).nth(1).unwrap().split('}').next().unwrap());
          }
      }
      """;

  private static final String PERL =
      "$| = 1; while (<STDIN>) { /\"options\":\\[(.*?\\})/; print \"$1\\n\" }\n";

  @TempDir Path folder;
  private final List<String> bots = new ArrayList<>();

  private void handIn(String name, byte[] zip) throws IOException {
    bots.add(Files.write(folder.resolve(name), zip).toString());
  }

  private void handIn(String name, String source) throws IOException {
    bots.add(Files.writeString(folder.resolve(name), source).toString());
  }

  private void handInFolder(String name, String... files) throws IOException {
    bots.add(Zips.folder(folder.resolve(name), files).toString());
  }

  private static String fromNotepad(String text) {
    return "\ufeff" + text.replace("\n", "\r\n");
  }

  /** Its report, once every bot that was built has played without a fault. */
  private JsonNode league(String... settings) {
    Needs.sandbox();
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--game=tic-tac-toe",
                "--gauntlet",
                "--json",
                "--reuse",
                "--turn-limit=60s",
                "--set=hosting.start-up=60s"));
    Stream.of(settings).forEach(setting -> arguments.add("--set=" + setting));
    arguments.add("house/random");
    arguments.addAll(bots);
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        new CommandLine(new LeagueCommand())
            .setOut(new PrintWriter(out, true))
            .setErr(new PrintWriter(err, true))
            .execute(arguments.toArray(String[]::new));
    assertThat(exit).as("%s%s", err, out).isZero();
    JsonNode report = Json.object(out.toString());
    assertThat(report.path("standings"))
        .allSatisfy(row -> assertThat(row.path("faults")).isEmpty());
    return report;
  }

  @Test
  void aBotInEachLanguageIsBuiltAndPlays() throws IOException {
    Stream.of("python3", "node", "gcc", "g++", "rustc", "perl").forEach(Needs::program);
    handIn(
        "python.zip",
        Zips.mac(
            "bot/player.py", fromNotepad(PYTHON),
            "bot/brain.py", "KEY = open('data/key.txt').read()",
            "bot/data/key.txt", "options",
            "__MACOSX/bot/._player.py", "\0"));
    handIn("script.js", fromNotepad("require('readline')" + NODE));
    handIn("module.mjs", fromNotepad("import readline from 'readline';\nreadline" + NODE));
    handInFolder(
        "java",
        "pom.xml",
        "<project/>",
        "src/main/java/course/ann/ann.java",
        fromNotepad(JAVA),
        "src/main/java/course/ann/Brain.java",
        JAVA_BRAIN,
        "src/main/resources/key.txt",
        KEY,
        "src/test/java/BrainTest.java",
        "import org.junit.Test;");
    handIn(
        "c.ZIP",
        Zips.windows(
            "C\\MAIN.C", fromNotepad(C),
            "C\\key.h", "extern const char *key;",
            "C\\KEY.C", "const char *key = \"\\\"options\\\":[\"; int class;"));
    handInFolder(
        "cpp",
        "src/player.cpp",
        fromNotepad(C),
        "include/key.h",
        "constexpr auto key = R\"(" + KEY + ")\";");
    handInFolder(
        "rust",
        "Cargo.toml",
        "[package]",
        "src/main.rs",
        fromNotepad(RUST),
        "src/key.rs",
        "pub const KEY: &str = r#\"" + KEY + "\"#;");
    handIn("perl.pl", PERL);
    handIn("broken.c", "int main(void) { return missing; }");

    JsonNode report = league("hosting.languages.pl.run=perl {main}");
    assertThat(report.path("unbuilt").findValuesAsText("error"))
        .singleElement()
        .asString()
        .contains("It does not build", "bot.c:1:", "missing");
    assertThat(report.path("standings").findValuesAsText("player"))
        .containsExactlyInAnyOrder(
            "house/random", "python", "script", "module", "java", "c", "cpp", "rust", "perl");
  }

  @Test
  void aPythonInAVirtualEnvironmentHasItsPackages() throws Exception {
    Path venv = folder.resolve("venv");
    // With copies, no link leads to the Python whose library it needs.
    Process making =
        new ProcessBuilder(
                Needs.program("python3").toString(),
                "-m",
                "venv",
                "--without-pip",
                "--copies",
                venv.toString())
            .start();
    assertThat(making.waitFor()).isZero();
    try (Stream<Path> versions = Files.list(venv.resolve("lib"))) {
      Zips.folder(versions.findFirst().orElseThrow(), "site-packages/brain.py", "KEY = 'options'");
    }
    handIn("ann.py", PYTHON);
    assertThat(
            league("hosting.languages.py.run=" + venv.resolve("bin/python3") + " {main}")
                .path("games")
                .asInt())
        .isEqualTo(2);
  }
}
