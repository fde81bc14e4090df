package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Json;
import parlor.cli.data.Verify;
import picocli.CommandLine;

/** Duels between house bots: the games, the verdicts and the flags. */
class DuelTest {
  private static final String GREEDY_RANDOM = " house/greedy house/random";

  @TempDir Path folder;

  private List<ObjectNode> records(String flags) throws IOException {
    Path file = folder.resolve("games.jsonl");
    ContestRun.duel(flags + GREEDY_RANDOM, "--out", file.toString()).expect(0);
    return Files.readAllLines(file).stream().map(Json::object).toList();
  }

  private static List<JsonNode> steps(List<ObjectNode> records) {
    return records.stream().map(record -> record.path("steps")).toList();
  }

  private static List<JsonNode> firstEvents(ObjectNode record, String field, int count) {
    List<JsonNode> values = record.path("events").findValues(field);
    assertThat(values).hasSizeGreaterThanOrEqualTo(count);
    return values.subList(0, count);
  }

  @ParameterizedTest
  @CsvSource({
    "tic-tac-toe, move, 2, true",
    "connect4, move, 4, true",
    "battleship, ships, 1, false",
    "dicechess, dice, 3, false"
  })
  void aPairSwapsSidesAndSharesOnlyAPublicOpeningAndTheSeedRepeatsAll(
      String game, String field, int count, boolean shared) throws IOException {
    List<ObjectNode> games = records("--games 4 --seed 7 --game " + game);
    assertThat(games)
        .extracting(record -> record.at("/players/0/name").asText())
        .containsExactly("house/greedy", "house/random", "house/greedy", "house/random");
    List<List<JsonNode>> lots =
        games.stream().map(record -> firstEvents(record, field, count)).toList();
    if (shared) {
      assertThat(lots.get(0)).isEqualTo(lots.get(1)).isNotEqualTo(lots.get(2));
      assertThat(lots.get(2)).isEqualTo(lots.get(3));
    } else {
      assertThat(lots).doesNotHaveDuplicates();
    }
    assertThat(games).extracting(record -> record.path("seed").asText()).doesNotHaveDuplicates();

    assertThat(steps(records("--games 4 --seed 7 --concurrency 4 --game " + game)))
        .isEqualTo(steps(games));
    for (ObjectNode record : games) {
      Verify verify = new Verify(new ByteArrayInputStream(record.toString().getBytes(UTF_8)));
      assertThat(new CommandLine(verify).setOut(new PrintWriter(Writer.nullWriter())).execute("-"))
          .isZero();
    }
  }

  @Test
  void aPairsGamesNeverRunAtOnceSoNoBotCanRelayMovesBetweenThem() throws IOException {
    List<ObjectNode> games = records("--games 8 --concurrency 8 --game connect4");
    for (int first = 0; first < games.size(); first += 2) {
      assertThat(Instant.parse(games.get(first + 1).path("opened_at").asText()))
          .isAfterOrEqualTo(Instant.parse(games.get(first).path("ended_at").asText()));
    }
  }

  @Test
  void aSeedThatIsNotGivenIsTooLargeToGuessAndToldOnlyAtTheEnd() {
    ContestRun run =
        ContestRun.duel("--game tic-tac-toe --games 2 --json" + GREEDY_RANDOM).expect(0);
    long seed = run.json().path("seed").asLong();
    assertThat(seed).isGreaterThan(1_000_000_000);
    assertThat(run.err()).doesNotContain("" + seed);
  }

  @Test
  void anotherSeedGivesOtherGames() throws IOException {
    assertThat(steps(records("--games 2 --seed 1 --game connect4")))
        .doesNotContainAnyElementsOf(steps(records("--games 2 --seed 2 --game connect4")));
  }

  @Test
  void aTestStopsAtTheSameGameHoweverManyRunAtOnce() {
    String flags = "--game connect4 --sprt 0,200 --seed 3 --json" + GREEDY_RANDOM;
    ObjectNode alone = ContestRun.duel(flags).expect(0).json();
    ObjectNode together = ContestRun.duel(flags, "--concurrency=16").expect(0).json();
    assertThat(alone.path("verdict").asText()).isEqualTo("passed");
    assertThat(alone.at("/sprt/llr").asDouble()).isBetween(2.94, 3.5);
    assertThat(together.remove(List.of("a", "b"))).isEqualTo(alone.remove(List.of("a", "b")));
  }

  @Test
  void theWeakerSideFailsWithOne() {
    ContestRun run =
        ContestRun.duel("--game connect4 --sprt 0,200 --seed 1 house/random house/greedy");
    assertThat(run.expect(1).out()).contains("Failed: A's lead is nearer 0 Elo than 200");
  }

  @Test
  void aTestWhoseGamesRunOutEndsWithTwo() {
    ContestRun run =
        ContestRun.duel("--game connect4 --sprt 0,5 --games 3 --seed 1" + GREEDY_RANDOM);
    assertThat(run.expect(2).out()).contains("4 games", "Undecided: the games ran out");
    assertThat(run.err()).contains("--games 3 counts as 4", "4/4", "+3 =0 -1 LLR +0.03 of 2.94");
  }

  @Test
  void fixedGamesEndWithZeroEvenIfAllAreLost() {
    String flags = "--game connect4 --games 10 --opening 0 --seed 1 house/random house/greedy";
    assertThat(ContestRun.duel(flags).expect(0).out())
        .contains("lost 10: 0.0%", "below -43 (95%)", "B is stronger.");
    ObjectNode json = ContestRun.duel(flags, "--json").json();
    assertThat(json.path("elo").isNull()).isTrue();
    assertThat(json.path("elo_high").asDouble()).isEqualTo(-43.3);
  }

  @Test
  void perfectPlayersDrawEveryGame() {
    ContestRun run =
        ContestRun.duel("--game tic-tac-toe --games 10 --opening 0 house/strong house/strong");
    assertThat(run.expect(0).out())
        .contains("drew 10", "+0 (95%: -163 to +163)", "50.0% likely", "do not tell A and B apart");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          house/greedy house/random                                  | --game
          --game connect4 house/greedy                               | 'B'
          --game connect4 --gaems 4 house/greedy house/random        | --gaems
          --game connect4 --games 0 house/greedy house/random        | --games must be from 1
          --game connect4 --concurrency 33 house/greedy house/random | from 1 to 32, not 33
          --game connect4 --sprt 50,0 house/greedy house/random      | the lower first
          --game connect4 --turn-limit 5 house/greedy house/random   | with its unit
          --game connect4 --set house.pase=1s house/greedy house/random | Did you mean house.pace?
          --game conect4 house/greedy house/random                   | connect4
          --game liars-dice house/greedy house/random                | Rank its bots with parlor league
          --game connect4 house/gredy house/random                   | Did you mean "house/greedy"?
          """)
  void aWrongFlagEndsWithThreeAndOneLine(String flags, String cause) {
    assertThat(ContestRun.duel(flags).error()).hasLineCount(1).contains(cause);
  }

  @Test
  void aFileThatCannotBeWrittenIsAnError() {
    ContestRun run = ContestRun.duel("--game connect4" + GREEDY_RANDOM, "--out", folder.toString());
    assertThat(run.error()).contains("--out cannot be written", folder.toString());
  }
}
