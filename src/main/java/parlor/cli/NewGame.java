package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.base.Resources;
import parlor.base.Spelling;
import parlor.base.StartFailure;
import parlor.base.files.FailureCauses;
import parlor.cli.terminal.Release;
import parlor.games.catalog.Games;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a game program for its author to change. */
@Command(
    name = "new-game",
    mixinStandardHelpOptions = true,
    versionProvider = Release.class,
    sortOptions = false,
    description = "Write a small game with a board into one file, to make your own from.")
public final class NewGame implements Callable<Integer> {
  private static final int MAX_ID = 32;

  /** Python would import a script of such a name in place of a module that most games need. */
  private static final Set<String> PYTHON_MODULES =
      Set.of(
          ("bisect collections contextlib copy copyreg dataclasses enum functools hashlib heapq json"
                  + " keyword math numbers operator random re reprlib string token types typing warnings")
              .split(" "));

  /** The first of the words is the file's ending. */
  @SuppressWarnings("ImmutableEnumChecker")
  private enum Template {
    PYTHON("new_game.py", "python3", List.of("py", "python", "python3")),
    JAVASCRIPT("new-game.mjs", "node", List.of("mjs", "js", "javascript", "node"));

    final String resource;
    final String interpreter;
    final List<String> words;

    Template(String resource, String interpreter, List<String> words) {
      this.resource = resource;
      this.interpreter = interpreter;
      this.words = words;
    }

    static Optional<Template> named(String word) {
      String lower = word.toLowerCase(Locale.ROOT);
      return Arrays.stream(values()).filter(one -> one.words.contains(lower)).findFirst();
    }
  }

  @Spec private CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "NAME",
      description = "Its title, from which its id and its file's name are made.")
  private List<String> name;

  @Option(
      names = "--language",
      paramLabel = "LANGUAGE",
      description = "python or javascript. Default: as NAME ends (.py, .js, .mjs), or else python.")
  private @Nullable String language;

  @Override
  public Integer call() {
    String typed = StringUtils.normalizeSpace(String.join(" ", name));
    Optional<Template> byEnding = Template.named(StringUtils.substringAfterLast(typed, '.'));
    String title = byEnding.isPresent() ? StringUtils.substringBeforeLast(typed, ".") : typed;
    Template template = language == null ? byEnding.orElse(Template.PYTHON) : chosen(language);
    String id = id(title);
    boolean hidesModule = template == Template.PYTHON && PYTHON_MODULES.contains(id);
    Path file = Path.of(id + (hidesModule ? "-game." : ".") + template.words.get(0));
    write(file, template, StringUtils.capitalize(title.equals(id) ? id.replace('-', ' ') : title));
    String command = template.interpreter + " " + file;
    spec.commandLine()
        .getOut()
        .printf(
            "Wrote %s. Play it, and see each change as you save it:%n"
                + "  parlor --reload --set games.%s.command=\"%s\"%n"
                + "Check it:%n"
                + "  parlor check-game %s%n",
            file, id, command, command);
    return 0;
  }

  private Template chosen(String word) {
    return Template.named(word)
        .orElseThrow(
            () ->
                usage(
                    "--language must be python or javascript, not " + Spelling.quote(word) + "."));
  }

  private String id(String title) {
    if (StringUtils.containsAny(title, "/\\")) {
      throw usage("NAME is a title, not a path: the file is written to the current folder.");
    }
    String id =
        StringUtils.strip(
            StringUtils.stripAccents(title)
                .toLowerCase(Locale.ROOT)
                .replaceAll("['\u2019]", "")
                .replaceAll("[^a-z0-9]+", "-"),
            "-");
    if (id.isEmpty() || id.length() > MAX_ID) {
      throw usage(
          Spelling.quote(title)
              + " makes no id of 1 to 32 letters a-z, digits and dashes. Choose another name, and"
              + " change the title in the file.");
    }
    if (Games.builtInIds().contains(id)) {
      throw usage("A built-in game has the id " + id + ". Choose another name.");
    }
    return id;
  }

  private static void write(Path file, Template template, String title) {
    String source = new String(Resources.read("templates/" + template.resource), UTF_8);
    try {
      Files.writeString(
          file, source.replace("\"New game\"", Json.tree(title).toString()), CREATE_NEW);
    } catch (FileAlreadyExistsException e) {
      throw new StartFailure(file + " is already there, and stays as it is. Choose another name.");
    } catch (IOException e) {
      throw new StartFailure("Cannot write the game: " + FailureCauses.of(e));
    }
  }

  private ParameterException usage(String message) {
    return new ParameterException(spec.commandLine(), message);
  }
}
