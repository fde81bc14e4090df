package parlor.games;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Reason;
import parlor.game.Status;
import parlor.game.Viewer;
import parlor.games.catalog.Games;

/**
 * Replays one stored match of each game. In its file, {@code >} is an input, {@code event} what
 * followed, and {@code sees} what changed in the views of the viewers named. Run with {@code
 * -Dgolden=write} to write the files afresh; the stored events must still fold.
 */
class GoldenTest {
  private static final Path FOLDER = Path.of("src/test/resources/parlor/games/golden");
  private static final String INPUT = "> ";
  private static final String EVENT = "  event ";
  private static final int LEAVING_STEP = 12;

  @ParameterizedTest
  @MethodSource("parlor.games.catalog.Games#builtInIds")
  void playsAsItAlwaysHas(String id) throws IOException {
    Game<?> game = Games.builtIn(id).orElseThrow();
    Path file = FOLDER.resolve(id + ".txt");
    if ("write".equals(System.getProperty("golden"))) {
      List<Input> inputs = Files.exists(file) ? read(file, INPUT, Input.class) : invent(game);
      Files.write(Files.createDirectories(FOLDER).resolve(id + ".txt"), transcript(game, inputs));
    }
    assertThat(file).as("the golden match; -Dgolden=write makes one").exists();
    List<String> stored = Files.readAllLines(file);
    assertThat(file)
        .hasContent(String.join("\n", transcript(game, read(file, INPUT, Input.class))));

    Playing folded = start(game);
    read(file, EVENT, Event.class).forEach(folded::apply);
    assertThat(folded.isOver()).isTrue();
    assertThat(stored).endsWith(ending(folded).toArray(String[]::new));
  }

  private static int seats(Game<?> game) {
    return game.info().minSeats();
  }

  private static Playing start(Game<?> game) {
    return new Playing(game, seats(game), 1);
  }

  private static <T> List<T> read(Path file, String prefix, Class<T> type) throws IOException {
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(prefix))
        .map(line -> Json.MAPPER.convertValue(Json.object(line.substring(prefix.length())), type))
        .toList();
  }

  private static List<Input> invent(Game<?> game) {
    Playing playing = start(game);
    RandomGenerator random = new SplittableRandom(1);
    List<String> bots = new ArrayList<>(Collections.nCopies(seats(game), "greedy"));
    bots.set(0, "strong");
    List<Input> inputs = new ArrayList<>();
    while (!playing.isOver()) {
      boolean leaves = seats(game) > 2 && inputs.size() == LEAVING_STEP;
      Input input =
          leaves ? new Input.Left(List.of(1), Reason.FORFEIT) : playing.next(bots, random);
      inputs.add(input);
      playing.play(input);
    }
    return inputs;
  }

  private static List<String> transcript(Game<?> game, List<Input> inputs) {
    Playing playing = start(game);
    List<String> lines = new ArrayList<>();
    lines.add(game.info().title() + ", version " + game.info().version());
    Map<String, JsonNode> seen = new HashMap<>();
    describe(playing, seen, lines);
    for (Input input : inputs) {
      lines.add("");
      lines.add(INPUT + Json.tree(input));
      playing.play(input).forEach(event -> lines.add(EVENT + Json.tree(event)));
      describe(playing, seen, lines);
    }
    lines.addAll(ending(playing));
    return lines;
  }

  private static void describe(Playing playing, Map<String, JsonNode> seen, List<String> lines) {
    Map<String, List<String>> viewersByChange = new LinkedHashMap<>();
    viewers(playing)
        .forEach(
            (name, viewer) -> {
              JsonNode view = playing.view(viewer).without("viewer");
              changes("", seen.getOrDefault(name, Json.object()), view)
                  .forEach(
                      change ->
                          viewersByChange
                              .computeIfAbsent(change, c -> new ArrayList<>())
                              .add(name));
              seen.put(name, view);
            });
    viewersByChange.forEach(
        (change, names) -> {
          boolean everyone = names.size() == seen.size();
          lines.add("  " + (everyone ? "everyone" : String.join(", ", names)) + " sees " + change);
        });
    Status status = playing.status();
    lines.add("  turn " + status.turn() + ", " + status.phase() + ", active " + status.active());
    status.asks().forEach(ask -> lines.add("  asks " + Json.tree(ask)));
  }

  private static Stream<String> changes(String path, JsonNode old, JsonNode now) {
    if (old.equals(now)) {
      return Stream.empty();
    }
    if (old.isArray() && now.isArray() && old.size() <= now.size() && !old.isEmpty()) {
      return IntStream.range(0, now.size())
          .boxed()
          .flatMap(n -> changes(path + "/" + n, old.path(n), now.get(n)));
    }
    if (old.isObject() && now.isObject() && old.size() <= now.size()) {
      return now.propertyStream()
          .flatMap(f -> changes(path + "/" + f.getKey(), old.path(f.getKey()), f.getValue()));
    }
    return Stream.of(path + " " + now);
  }

  private static List<String> ending(Playing playing) {
    List<String> lines = new ArrayList<>(List.of("", "winner " + playing.status().winner()));
    viewers(playing)
        .forEach(
            (name, viewer) -> {
              Collections.addAll(lines, "", name + ":");
              lines.addAll(playing.position().game().picture(playing.view(viewer)));
            });
    return lines;
  }

  private static Map<String, Viewer> viewers(Playing playing) {
    Map<String, Viewer> viewers = new LinkedHashMap<>();
    IntStream.range(0, seats(playing.position().game()))
        .forEach(seat -> viewers.put("seat " + seat, Viewer.at(seat)));
    viewers.put("public", Viewer.PUBLIC);
    viewers.put("omniscient", Viewer.OMNISCIENT);
    return viewers;
  }
}
