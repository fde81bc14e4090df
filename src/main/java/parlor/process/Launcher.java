package parlor.process;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import parlor.base.Spelling;

/** How the server starts other processes. */
public final class Launcher {
  private Launcher() {}

  /** The command for a small JVM that runs one of this server's own classes. */
  public static List<String> java(Class<?> main, String... arguments) {
    List<String> command = new ArrayList<>();
    Collections.addAll(
        command,
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-Xms4m",
        "-Xmx64m",
        "-XX:+UseSerialGC",
        "-XX:TieredStopAtLevel=1",
        // Its file in the temporary folder would outlast a kill.
        "-XX:-UsePerfData",
        // Stdout is for replies alone.
        "-Xlog:disable",
        "-Xlog:all=warning:stderr",
        "-cp",
        System.getProperty("java.class.path"),
        main.getName());
    Collections.addAll(command, arguments);
    return List.copyOf(command);
  }

  /** The command that has the machine's shell run a line. */
  public static List<String> shell(String line) {
    return File.separatorChar == '/' ? List.of("sh", "-c", line) : List.of("cmd", "/c", line);
  }

  /** For a child that inherits all but the way into the store, which holds every hidden card. */
  public static ProcessBuilder withoutStore(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    removeStore(builder.environment());
    return builder;
  }

  /** Where no variable is the store's, a database's variables are the child's own. */
  static void removeStore(Map<String, String> environment) {
    if (Stream.of("PARLOR_STORE_URL", "PARLOR_STORE_PASSWORD")
        .allMatch(name -> environment.getOrDefault(name, "").isEmpty())) {
      return;
    }
    environment
        .entrySet()
        .removeIf(
            variable ->
                variable.getKey().matches("PARLOR_STORE_.*|PGPASSWORD|POSTGRES\\w*_PASSWORD")
                    // Such as DATABASE_URL, from which store.url is often set.
                    || Spelling.DATABASE_URL.matcher(variable.getValue()).lookingAt());
  }

  /** A child inherits neither the server's settings, with its admin token, nor its JVM flags. */
  public static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = withoutStore(command);
    builder
        .environment()
        .keySet()
        .removeIf(
            name ->
                name.startsWith("PARLOR_")
                    || name.matches("JAVA_TOOL_OPTIONS|(JDK)?_JAVA_OPTIONS"));
    return builder;
  }
}
