package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.testing.Filters;
import parlor.testing.Needs;
import parlor.testing.StarterBot;

/** Leagues of Liar's Dice. */
class LeagueOfThreeTest {
  private static final String LEAGUE = "--game liars-dice --seed 1 --json ";
  private static final String FOUR = "house/greedy house/random house/random house/random";

  @TempDir Path folder;

  private ContestRun league(String flags, Object... more) {
    return ContestRun.league(
        LEAGUE + flags,
        Stream.concat(Stream.of("--out=" + folder.resolve("out")), Stream.of(more)).toArray());
  }

  private List<ObjectNode> records() throws IOException {
    return Files.readAllLines(folder.resolve("out")).stream().map(Json::object).toList();
  }

  private static int games(JsonNode row) {
    return row.path("wins").asInt() + row.path("draws").asInt() + row.path("losses").asInt();
  }

  @Test
  void allMeetAndTakeEachSeatEvenlyAndPointsAreByPlacings() throws IOException {
    Path csv = folder.resolve("sheet.csv");
    ContestRun run = league("--games 2 " + FOUR, "--csv=" + csv);
    assertThat(run.err()).contains("Games come in sets of 3, so --games 2 counts as 3.");
    assertThat(run.standings().values()).hasSize(4).allMatch(row -> games(row) == 9);
    assertThat(run.json().path("seats").asInt()).isEqualTo(3);
    assertThat(run.json().at("/standings/0/player").asText()).isEqualTo("house/greedy");
    assertThat(
            run.standings().values().stream()
                .mapToDouble(row -> row.path("points").asDouble())
                .sum())
        .isEqualTo(12 * 3);
    JsonNode crosstable = run.json().path("crosstable");
    for (int one = 0; one < 4; one++) {
      for (int other = 0; other < one; other++) {
        assertThat(
                crosstable.path(one).path(other).asDouble()
                    + crosstable.path(other).path(one).asDouble())
            .isEqualTo(6);
      }
    }
    assertThat(
            records().stream()
                .flatMap(record -> record.path("players").valueStream())
                .filter(player -> player.path("name").asText().equals("house/greedy"))
                .collect(
                    Collectors.groupingBy(
                        player -> player.path("seat").asInt(), Collectors.counting())))
        .isEqualTo(Map.of(0, 3L, 1, 3L, 2, 3L));
    assertThat(Files.readAllLines(csv)).hasSize(5);
    Ran.parlor("verify", folder.resolve("out")).said();
  }

  @Test
  void aFolderGoesOnAndKeepsItsGamesWhenBotsComeAndGo() throws IOException {
    String data = "--data=" + folder.resolve("data");
    String report = league(FOUR, data).expect(0).out();
    List<ObjectNode> first = records();
    assertThat(league(FOUR, data).out()).isEqualTo(report);
    assertThat(league("--seats 4 " + FOUR, data).error()).contains("was played with --seats 3");

    ContestRun late = league(FOUR + " house/greedy", data);
    assertThat(records()).containsAll(first);
    assertThat(late.standings().values().stream().map(LeagueOfThreeTest::games).distinct())
        .hasSize(1);
    assertThat(league(FOUR + " house/greedy", data).out()).isEqualTo(late.out());

    assertThat(league(FOUR, data).standings().values().stream().map(LeagueOfThreeTest::games))
        .containsOnly(9);
    assertThat(records()).containsExactlyInAnyOrderElementsOf(first);
  }

  @Test
  void aBotThatCrashesIsLastAndItsCorrectionPlaysOnlyItsTablesAgain() throws IOException {
    Needs.program("python3");
    String flags = "--trust --reuse house/random house/random house/random";
    String data = "--data=" + folder.resolve("data");
    Path bot = Filters.write(folder, "cy", "", "1 / 0");
    JsonNode row = league(flags, data, bot).standings().get("cy");
    assertThat(row.path("rank").asInt()).isEqualTo(4);
    assertThat(row.path("crashes").asInt()).isEqualTo(9);
    assertThat(row.at("/faults/0/count").asInt()).isEqualTo(9);
    assertThat(row.at("/faults/0/opponent").asText()).contains(", house/random");
    List<ObjectNode> first = records();

    Filters.write(folder, "cy", "", "pass");
    assertThat(league(flags, data, bot).standings().get("cy").path("crashes").asInt()).isZero();
    assertThat(records()).hasSize(12).filteredOn(first::contains).hasSize(3);
  }

  @Test
  void aBotPlaysItOverTheBotApi() {
    Needs.program("python3");
    ContestRun run =
        league("house/random house/random", "api:python3 " + StarterBot.script(StarterBot.PYTHON));
    assertThat(run.standings().values())
        .allMatch(row -> games(row) == 3 && row.path("timeouts").asInt() == 0);
  }
}
