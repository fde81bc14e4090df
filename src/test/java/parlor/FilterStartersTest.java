package parlor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Json;
import parlor.testing.Needs;
import parlor.testing.StarterBot;

/** The starters for handed-in bots, each as a plain process in a locale that is not UTF-8. */
@ParameterizedClass
@ValueSource(strings = {"starter.py", "starter.mjs", "Starter.java", "starter.cpp"})
class FilterStartersTest {
  private static final String REQUEST = "{\"request\": \"options\"}";

  /**
   * A JSON string with every escape, with brackets, and with characters that end lines elsewhere.
   */
  private static final String TEXT =
      "\"Zoë 🎲 \u2028\u0085 \\u0041\\u00e9\\u20AC\\ud83c\\udfb2 \\\"],}: \\/\\b\\f\\n\\r\\t\\u0001\\\\\"";

  /**
   * What goes before the last line of {@code choose}, so that one build serves every test. In the
   * game {@code echo} it logs a text from the view, and writes an action of its own from it.
   */
  private static final Map<String, String> ECHO =
      Map.of(
          "starter.py",
          """
          if question["game"] == "echo":
              print(view["text"], file=sys.stderr)
              return {"text": view["text"], "sum": view["rows"][1][0] + view["half"] * 2, "yes": view["yes"]}
          """,
          "starter.mjs",
          """
          if (question.game === 'echo') {
            console.error(view.text);
            return { text: view.text, sum: view.rows[1][0] + view.half * 2, yes: view.yes };
          }
          """,
          "Starter.java",
          """
          if (question.get("game").asString().equals("echo") && view.get("none").isNull()) {
            String text = view.get("text").asString();
            System.err.println(text);
            double sum = view.get("rows").get(1).get(0).asInt() + view.get("half").asDouble() * 2;
            return Json.of(Map.of("text", text, "sum", sum, "yes", view.get("yes").asBoolean(),
                "list", List.of(view.get("rows").get(0), "a")));
          }
          """,
          "starter.cpp",
          """
          if (question["game"].asString() == "echo" && view["none"].isNull()) {
            std::cerr << view["text"].asString();
            double sum = view["rows"][1][0].asInt() + view["half"].asDouble() * 2;
            return Json::parse("{\\"text\\":" + Json::quote(view["text"].asString()) + ",\\"sum\\":"
                + std::to_string(sum) + (view["yes"].asBool() ? ",\\"yes\\":true}" : "}"));
          }
          """);

  private static List<String> command;

  @Parameter String name;
  private Process bot;

  @BeforeParameterizedClassInvocation
  static void build(String name, @TempDir Path folder) throws Exception {
    String source = Files.readString(StarterBot.script(name));
    int choice = source.lastIndexOf('\n', source.indexOf("  return ")) + 1;
    String changed = new StringBuilder(source).insert(choice, ECHO.get(name).indent(4)).toString();
    // A student's file has a name of its own.
    String file = Files.writeString(folder.resolve("my-" + name), changed).toString();
    String built = folder.resolve("bot").toString();
    Path jdk = Path.of(System.getProperty("java.home"), "bin");
    command =
        switch (name) {
          case "starter.py" -> List.of(Needs.program("python3").toString(), file);
          case "starter.mjs" -> List.of(Needs.program("node").toString(), file);
          case "Starter.java" -> {
            compile(jdk.resolve("javac"), "-Xlint:all -Werror -encoding ascii -d", built, file);
            yield List.of(jdk.resolve("java").toString(), "-cp", built, "Starter");
          }
          default -> {
            compile(Needs.program("g++"), "-std=c++17 -Wall -Wextra -Werror -o", built, file);
            yield List.of(built);
          }
        };
  }

  private static void compile(Path compiler, String flags, String built, String file)
      throws Exception {
    ProcessBuilder builder = new ProcessBuilder(compiler.toString()).redirectErrorStream(true);
    builder.command().addAll(List.of(flags.split(" ", -1)));
    builder.command().addAll(List.of(built, file));
    Process process = builder.start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
  }

  @BeforeEach
  void start() throws IOException {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().putAll(Map.of("LC_ALL", "C", "PYTHONIOENCODING", "ascii"));
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    bot = builder.start();
  }

  @AfterEach
  void stop() {
    bot.destroyForcibly().onExit().join();
  }

  private String answerTo(String line) throws IOException {
    bot.getOutputStream().write((line + "\n").getBytes(UTF_8));
    bot.getOutputStream().flush();
    String answer = bot.inputReader(UTF_8).readLine();
    return answer != null ? answer : "It ended: " + stderr();
  }

  private String ask(String game, String view, String options) throws IOException {
    return answerTo(
        """
        {"game":"%s","match":"m12","seat":1,"view":%s,"options":%s,"events":[],"time_ms":1000}"""
            .formatted(game, view, options));
  }

  private String stderr() throws IOException {
    return new String(bot.getErrorStream().readAllBytes(), UTF_8);
  }

  /** Ends its input, and gives its stderr. */
  private String finish() throws Exception {
    bot.getOutputStream().close();
    assertThat(bot.inputReader(UTF_8).readLine()).isNull();
    String said = stderr();
    assertThat(bot.waitFor()).as(said).isZero();
    return said;
  }

  private static String moves(int count) {
    return IntStream.range(0, count)
        .mapToObj(move -> "{\"type\":\"möve\",\"move\":" + move + "}")
        .collect(Collectors.joining(",", "[", "]"));
  }

  @Test
  void itAnswersEachQuestionWithAnyOfItsOptions() throws Exception {
    int[] chosen = new int[2];
    for (int question = 0; question < 64; question++) {
      chosen[Json.object(ask("connect4", "{\"options\":null}", moves(2))).get("move").asInt()]++;
    }
    assertThat(chosen).doesNotContain(0);
    assertThat(finish()).isEmpty();
  }

  @Test
  void itRequestsOptionsThatAreNotListedAndMayGetNoAnswer() throws Exception {
    assertThat(Json.object(ask("dicechess", "{}", "null"))).isEqualTo(Json.object(REQUEST));
    ObjectNode action = Json.object(answerTo("{\"options\": " + moves(50_000) + "}"));
    assertThat(action.get("type").asText()).isEqualTo("möve");
    assertThat(action.get("move").asInt()).isBetween(0, 49_999);
    assertThat(Json.object(ask("dicechess", "{}", "null"))).isEqualTo(Json.object(REQUEST));
    assertThat(finish()).isEmpty();
  }

  @Test
  void anOptionComesBackAsItWent() throws Exception {
    // JavaScript's numbers are doubles.
    String large = name.endsWith(".mjs") ? "9007199254740991" : "123456789012345678901234567890";
    String option =
        "{ %s : [ -0.25, 1.5e-7, %s, [], {}, [[null, true]], \"\" ] }".formatted(TEXT, large);
    assertThat(Json.object(ask("any", "{}", "[ " + option + " ]"))).isEqualTo(Json.object(option));
  }

  @Test
  void chooseCanReadTheViewLogItAndWriteItsOwnAction() throws Exception {
    String view = "{\"rows\":[[],[-7, 2]],\"text\":" + TEXT + ",\"half\":5E-1,\"yes\":true}";
    String text = Json.object(view).get("text").asText();
    JsonNode action = Json.object(ask("echo", view, moves(1)));
    assertThat(action.get("text").asText()).isEqualTo(text);
    assertThat(action.get("sum").asDouble()).isEqualTo(-6);
    assertThat(action.get("yes").asBoolean()).isTrue();
    assertThat(finish()).startsWith(text);
  }
}
