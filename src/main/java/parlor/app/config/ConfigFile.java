package parlor.app.config;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.reader.UnicodeReader;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.base.StartFailure;

/**
 * Reads YAML settings, whose keys may be nested or dotted, as flat keys. A value stays the text
 * that was typed, since YAML's own types would make 64 of 0100, and true of a folder named on.
 */
final class ConfigFile {
  private static final Pattern NO_BREAK_SPACE = Pattern.compile(" *(-|[\\w.-]+:)?\u00a0");
  private static final Pattern SECRET = Pattern.compile("(?i)password|secret|token|postgres");

  private final Path file;
  private final Map<String, JsonNode> values = new LinkedHashMap<>();

  private ConfigFile(Path file) {
    this.file = file;
  }

  static Map<String, JsonNode> read(Path file) {
    ConfigFile settings = new ConfigFile(file);
    StringWriter text = new StringWriter();
    try {
      new UnicodeReader(new ByteArrayInputStream(Files.readAllBytes(file))).transferTo(text);
      settings.refuseNoBreakSpace(text.toString().lines().toList());
      new Yaml().composeAll(new StringReader(text.toString())).forEach(settings::addDocument);
    } catch (MarkedYAMLException e) {
      throw settings.wrong(e.getProblemMark(), problem(e, text.toString()));
    } catch (CharacterCodingException e) {
      throw new StartFailure("The config file " + file + " cannot be read: save it as UTF-8", e);
    } catch (NoSuchFileException e) {
      throw new StartFailure("The config file " + file + " does not exist.", e);
    } catch (IOException | YAMLException e) {
      throw new StartFailure("The config file " + file + " cannot be read: " + e.getMessage(), e);
    }
    return settings.values;
  }

  /** YAML's own words may repeat a piece of the value, which may be a secret. */
  private static String problem(MarkedYAMLException e, String text) {
    if (String.valueOf(e.getProblem()).startsWith("found undefined alias")) {
      return "a value that begins with * is an alias, and this one has no anchor. Put it in quotes.";
    }
    String line = text.lines().skip(e.getProblemMark().getLine()).findFirst().orElse("");
    return SECRET.matcher(line).find() && !String.valueOf(e.getProblem()).contains("(TAB)")
        ? "this is no YAML. Check the indentation, and put the value in 'single quotes'."
        : e.getProblem();
  }

  /** YAML would take it for a letter, and stumble on a later line or not at all. */
  private void refuseNoBreakSpace(List<String> lines) {
    for (int line = 0; line < lines.size(); line++) {
      if (NO_BREAK_SPACE.matcher(lines.get(line)).lookingAt()) {
        throw wrong(line, "it has a no-break space, as web pages do. Type a plain one.");
      }
    }
  }

  private void addDocument(Node root) {
    if (root instanceof MappingNode section) {
      addSection("", section);
    } else if (!root.getTag().equals(Tag.NULL)) {
      throw wrong(
          root.getStartMark(),
          "it must hold lines such as \"stream.ring: 256\", with a plain space after the colon.");
    }
  }

  private void addSection(String prefix, MappingNode section) {
    if (section.isTwoStepsConstruction()) {
      throw wrong(section.getStartMark(), "a section must not contain itself.");
    }
    for (NodeTuple entry : section.getValue()) {
      String key = prefix + word(entry.getKeyNode());
      Node value = entry.getValueNode();
      if (value instanceof MappingNode inner) {
        addSection(key + ".", inner);
      } else if (!value.getTag().equals(Tag.NULL) && values.put(key, valueOf(value)) != null) {
        throw wrong(entry.getKeyNode().getStartMark(), Spelling.quote(key) + " is set twice.");
      }
    }
  }

  private JsonNode valueOf(Node value) {
    if (value instanceof SequenceNode list) {
      ArrayNode items = Json.array();
      list.getValue().forEach(item -> items.add(word(item)));
      return items;
    }
    return TextNode.valueOf(word(value));
  }

  private String word(Node node) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw wrong(node.getStartMark(), "a single value belongs here. Put it in quotes.");
  }

  private StartFailure wrong(Mark at, String problem) {
    return wrong(at.getLine(), problem);
  }

  private StartFailure wrong(int linesBefore, String problem) {
    return new StartFailure(file + ", line " + (linesBefore + 1) + ": " + problem);
  }

  /** The items of a list as a flag or a variable gives it: {@code a,b} or {@code [a, "b"]}. */
  static List<String> items(String text) {
    if (!text.startsWith("[")) {
      return Arrays.stream(text.split(","))
          .map(String::strip)
          .filter(item -> !item.isEmpty())
          .toList();
    }
    try {
      if (new Yaml().compose(new StringReader(text)) instanceof SequenceNode list
          && list.getValue().stream().allMatch(ScalarNode.class::isInstance)) {
        return list.getValue().stream().map(item -> ((ScalarNode) item).getValue()).toList();
      }
      throw new IllegalArgumentException();
    } catch (YAMLException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
