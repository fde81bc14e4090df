package parlor.app.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.text.StringTokenizer;
import org.apache.commons.text.matcher.StringMatcherFactory;
import org.jspecify.annotations.Nullable;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/**
 * The settings as they were given: a flag beats the environment, which beats the file. Reading a
 * key is what makes it known, so {@link #rejectUnknownKeys} comes last.
 */
public final class Config {
  private static final String ENV_PREFIX = "PARLOR_";
  private static final String NONE = "none";

  /** Docker's env files, its exec form and cmd.exe pass on the quotes that a shell would take. */
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*\"|'[^']*'");

  private static final Pattern QUANTITY =
      Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?([a-zA-Z]*)");
  private static final Map<String, Long> MILLIS =
      Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
  private static final Map<String, Long> BYTES =
      Map.of(
          "",
          1L,
          "b",
          1L,
          "kb",
          1_000L,
          "mb",
          1_000_000L,
          "gb",
          1_000_000_000L,
          "kib",
          1L << 10,
          "mib",
          1L << 20,
          "gib",
          1L << 30,
          "tib",
          1L << 40);

  private final Map<String, String> flags = new LinkedHashMap<>();
  private final Map<String, String> environment;
  private final Map<String, JsonNode> file;
  private final Map<String, String> defaults = new TreeMap<>();

  public Config(Map<String, String> flags, Map<String, String> environment, @Nullable Path file) {
    flags.forEach((key, value) -> this.flags.put(key.strip(), value));
    this.environment = ServiceLinks.leaveOut(environment);
    this.file = file == null ? Map.of() : ConfigFile.read(file);
  }

  /** The same, with this process's environment. */
  public static Config ofProcess(Map<String, String> flags, @Nullable Path file) {
    return new Config(flags, NativeText.environment(ENV_PREFIX), file);
  }

  /**
   * A key's value, or its default. An empty variable counts as not set, since that is what a
   * template makes of a value that it was not given.
   *
   * @param expected what a right value is, for the error
   * @param parser throws {@link IllegalArgumentException} for a wrong one
   */
  <T> T value(String key, String fallback, String expected, Function<String, T> parser) {
    environment.computeIfPresent(
        variable(key), (name, text) -> unquoted(text).isEmpty() ? null : text);
    return parse(
        key,
        fallback,
        expected,
        node -> {
          require(!scalar(node).isEmpty());
          return parser.apply(TypedPath.expand(scalar(node)));
        });
  }

  /** The same, for a key that is {@code none} unless it is set. */
  <T> Optional<T> optional(String key, String expected, Function<String, T> parser) {
    return parse(
        key,
        NONE,
        expected + ", or none",
        node ->
            Optional.of(scalar(node))
                .filter(text -> !text.isEmpty() && !text.equals(NONE))
                .map(parser));
  }

  /** The same for text that no error may show. */
  Optional<String> secret(String key) {
    // A value in braces is a section, whose keys the error for an unknown one would show.
    if (file.keySet().stream().anyMatch(given -> given.startsWith(key + "."))
        || (file.containsKey(key) && !file.get(key).isValueNode())) {
      throw new StartFailure(key + " must be a single value. Put it in quotes.");
    }
    return optional(key, "text", text -> text);
  }

  <T> List<T> list(String key, String fallback, String expected, Function<String, T> parser) {
    return parse(
        key,
        fallback,
        expected,
        node -> items(node, ConfigFile::items).stream().map(parser).toList());
  }

  /** A program and its arguments: a list, or one line that is split as a shell would. */
  List<String> command(String key) {
    return parse(
        key,
        NONE,
        "a command",
        node -> items(node, Config::words).stream().map(TypedPath::expand).toList());
  }

  /** Splits a command line into its program and arguments. */
  public static List<String> words(String line) {
    return line.startsWith("[")
        ? ConfigFile.items(line)
        : new StringTokenizer(line)
            .setQuoteMatcher(StringMatcherFactory.INSTANCE.quoteMatcher())
            .getTokenList();
  }

  int number(String key, int fallback, int min, int max) {
    return value(key, Integer.toString(fallback), range(min, max), text -> within(text, min, max));
  }

  Optional<Integer> optionalNumber(String key, int min, int max) {
    return optional(key, range(min, max), text -> within(text, min, max));
  }

  private static String range(int min, int max) {
    return "a whole number from " + min + " to " + max;
  }

  private static int within(String text, int min, int max) {
    int number = wholeNumber(text);
    require(number >= min && number <= max);
    return number;
  }

  /** Of a key that is given, whatever it says: even nothing, or {@code none}. */
  String text(String key) {
    return parse(key, "", "a single value", Config::scalar);
  }

  /** With or without separators between its thousands. */
  public static int wholeNumber(String text) {
    return Integer.parseInt(text.replaceAll("(?<=\\d)[,_](?=\\d{3})", ""));
  }

  /** Off unless it is set. */
  boolean flag(String key) {
    return flag(key, false);
  }

  boolean flag(String key, boolean byDefault) {
    return value(
        key,
        Boolean.toString(byDefault),
        "true or false",
        text -> {
          Boolean on = BooleanUtils.toBooleanObject(text);
          require(on != null);
          return on;
        });
  }

  /** Longer than zero. */
  Duration duration(String key, String fallback) {
    return value(key, fallback, "a duration above zero, such as 250ms, 30s or 5m", Config::span);
  }

  Duration durationOrZero(String key, String fallback) {
    return value(
        key,
        fallback,
        "a duration such as 0, 250ms, 30s or 5m",
        text -> Duration.ofMillis(text.equals("0") ? 0 : quantity(text, MILLIS)));
  }

  Optional<Duration> optionalDuration(String key) {
    return optional(key, "a duration above zero, such as 30s, 5m or 90d", Config::span);
  }

  long bytes(String key, String fallback) {
    return value(key, fallback, "a size such as 100MiB", text -> quantity(text, BYTES));
  }

  /** A constant, written in lower case with dashes. */
  <E extends Enum<E>> E choice(String key, E fallback) {
    Map<String, E> byWord = new LinkedHashMap<>();
    for (E constant : fallback.getDeclaringClass().getEnumConstants()) {
      byWord.put(word(constant), constant);
    }
    return value(
        key,
        word(fallback),
        String.join(" or ", byWord.keySet()),
        text -> {
          require(byWord.containsKey(text));
          return requireNonNull(byWord.get(text));
        });
  }

  /** The ids for which {@code <section>.<id>.<field>} is given. */
  Set<String> idsWith(String section, String field) {
    return ids(
        Pattern.compile(section + "\\.([^.]+)\\." + field),
        Pattern.compile(variable(section) + "_(.+)_" + field.toUpperCase(Locale.ROOT)));
  }

  /** The ids for which {@code <section>.<id>} is given. */
  Set<String> idsIn(String section) {
    return ids(
        Pattern.compile(Pattern.quote(section) + "\\.(.+)"),
        Pattern.compile(variable(section) + "_(.+)"));
  }

  private Set<String> ids(Pattern key, Pattern variable) {
    Set<String> ids = new TreeSet<>();
    Stream.concat(flags.keySet().stream(), file.keySet().stream())
        .map(key::matcher)
        .filter(Matcher::matches)
        .forEach(found -> ids.add(found.group(1)));
    environment.keySet().stream()
        .map(variable::matcher)
        .filter(Matcher::matches)
        .forEach(found -> ids.add(found.group(1).toLowerCase(Locale.ROOT).replace('_', '-')));
    return ids;
  }

  /** Whether a key is given only by a variable that has been read already, as another key. */
  boolean isVariableOfAnother(String key) {
    return !flags.containsKey(key)
        && !file.containsKey(key)
        && defaults.keySet().stream()
            .anyMatch(other -> !other.equals(key) && variable(other).equals(variable(key)));
  }

  /** Every key that has been read, with its default. */
  Map<String, String> defaults() {
    return Collections.unmodifiableMap(defaults);
  }

  /** Whether a flag names a key that nothing has read so far. */
  public boolean hasUnreadFlags() {
    return !defaults.keySet().containsAll(flags.keySet());
  }

  public void rejectUnknownKeys() {
    Stream.concat(flags.keySet().stream(), file.keySet().stream())
        .filter(key -> !defaults.containsKey(key))
        .forEach(key -> reject(key, defaults.keySet()));
    // Other programs use the prefix too, as bots do with PARLOR_URL, so only our sections count.
    List<String> known = defaults.keySet().stream().map(Config::variable).toList();
    List<String> sections =
        defaults.keySet().stream()
            .filter(key -> key.contains("."))
            .map(key -> variable(key.substring(0, key.indexOf('.') + 1)))
            .toList();
    environment.keySet().stream()
        .filter(name -> !known.contains(name) && sections.stream().anyMatch(name::startsWith))
        .forEach(name -> reject(name, known));
  }

  private static void reject(String typed, Collection<String> known) {
    // After a slip such as store.password:x=, the name holds the value.
    String name = typed.replaceFirst("(?s)([:= ]).+", "$1...");
    throw new StartFailure(
        "There is no setting "
            + Spelling.quote(name)
            + ". "
            + Spelling.nearest(name, known)
                .map(nearest -> "Did you mean " + nearest + "?")
                .orElse("config/parlor.yaml shows them all."));
  }

  private <T> T parse(String key, String fallback, String expected, Function<JsonNode, T> parser) {
    defaults.put(key, fallback);
    JsonNode given =
        Optional.ofNullable(flags.getOrDefault(key, environment.get(variable(key))))
            // A command's quotes hold its words together.
            .<JsonNode>map(
                text ->
                    TextNode.valueOf(
                        key.matches(".*\\.(command|run|build|uci)") ? text : unquoted(text)))
            .or(() -> Optional.ofNullable(file.get(key)))
            .orElse(TextNode.valueOf(fallback));
    try {
      return parser.apply(given);
    } catch (IllegalArgumentException e) {
      String shown = Spelling.quote(given.isValueNode() ? given.asText() : given.toString());
      throw new StartFailure(key + " must be " + expected + ", not " + shown + ".", e);
    }
  }

  private static String unquoted(String text) {
    String bare = text.strip();
    return QUOTED.matcher(bare).matches() ? bare.substring(1, bare.length() - 1).strip() : bare;
  }

  private static String variable(String key) {
    return ENV_PREFIX + key.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_");
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  private static String scalar(JsonNode node) {
    require(node.isValueNode());
    return node.asText().strip();
  }

  private static List<String> items(JsonNode node, Function<String, List<String>> splitter) {
    if (node.isArray()) {
      return node.valueStream().map(Config::scalar).toList();
    }
    return scalar(node).equals(NONE) ? List.of() : splitter.apply(scalar(node));
  }

  /** A duration above zero, such as {@code 250ms}, or an {@link IllegalArgumentException}. */
  public static Duration span(String text) {
    long millis = quantity(text, MILLIS);
    require(millis > 0 && millis <= Duration.ofDays(36_500).toMillis());
    return Duration.ofMillis(millis);
  }

  private static long quantity(String text, Map<String, Long> units) {
    Matcher quantity = QUANTITY.matcher(text);
    require(quantity.matches());
    Long unit = units.get(quantity.group(2).toLowerCase(Locale.ROOT));
    require(unit != null);
    return Math.round(Double.parseDouble(quantity.group(1)) * requireNonNull(unit));
  }

  static void require(boolean right) {
    if (!right) {
      throw new IllegalArgumentException();
    }
  }
}
