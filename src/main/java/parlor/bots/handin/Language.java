package parlor.bots.handin;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How the files with one ending are built and run. In a command, {@code {main}} stands for the main
 * file, {@code {sources}} for all files with its ending, {@code {heap}} for the MiB that a runtime
 * may give its heap, and {@code {class}} for Java's main class.
 *
 * @param build empty if there is nothing to build
 * @param folders what the sandbox must show besides the commands' own programs
 */
public record Language(List<String> build, List<String> run, List<Path> folders) {
  private static final String NODE = "node --max-old-space-size={heap} {main}";

  /** With the folders in which editors and Maven keep what a class loads as a resource. */
  private static final String CLASS_PATH =
      String.join(File.pathSeparator, ".", "*", "lib/*", "src", "resources", "src/main/resources");

  /** By ending. An interpreter only checks the syntax. */
  public static final Map<String, Language> BUILT_IN =
      Map.of(
          "py", of("python3 -I -m py_compile {main}", "python3 {main}"),
          "js", of("node --check {main}", NODE),
          "mjs", of("node --check {main}", NODE),
          "java",
              of(
                  "javac -J-Xmx{heap}m -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -cp "
                      + CLASS_PATH
                      + " -d . {sources}",
                  // Stdout is for actions alone.
                  "java -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -Xlog:all=warning:stderr"
                      + " -Dfile.encoding=UTF-8 -cp "
                      + CLASS_PATH
                      + " {class}"),
          "c", of("gcc -O2 -pthread -I. -Iinclude -o bot.out {sources} -lm", "./bot.out"),
          "cpp", of("g++ -O2 -std=c++20 -pthread -I. -Iinclude -o bot.out {sources}", "./bot.out"),
          "rs",
              of(
                  "rustc -O --edition 2021 -C strip=symbols --crate-name bot -o bot.out {main}",
                  "./bot.out"));

  private static Language of(String build, String run) {
    return new Language(List.of(build.split(" ", -1)), List.of(run.split(" ", -1)), List.of());
  }

  /** Whether its compiler is given every file, and finds the main one itself. */
  boolean buildsAllSources() {
    return build.contains("{sources}");
  }
}
