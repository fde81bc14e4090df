package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.app.Server;
import parlor.app.config.Config;
import parlor.base.Json;
import parlor.cli.data.Verify;
import parlor.contest.Contest;
import parlor.contest.ContestOptions;
import parlor.contest.server.ContestServer;
import parlor.contest.side.Side;
import parlor.contest.side.SideTerms;
import parlor.play.PlayService;
import parlor.testing.Filters;
import parlor.testing.Http;
import parlor.testing.ManualTime;
import parlor.testing.Needs;
import parlor.testing.StarterBot;
import parlor.testing.TestServer;
import picocli.CommandLine;

/** Leagues: their games, their reports, their folder and their flags. */
class LeagueTest {
  private static final String HOUSE = " house/random house/greedy house/random";

  @TempDir Path folder;

  private List<ObjectNode> records() throws IOException {
    return Files.readAllLines(folder.resolve("out")).stream().map(Json::object).toList();
  }

  private String out() {
    return "--out=" + folder.resolve("out");
  }

  @Test
  void everyoneMeetsEveryoneInPairsWithAnOpeningOfTheirOwn() throws IOException {
    Path csv = folder.resolve("sheet.csv");
    ContestRun run =
        ContestRun.league(
            "--game connect4 --games 4 --seed 1 --json" + HOUSE, out(), "--csv=" + csv);
    assertThat(run.standings()).containsOnlyKeys("house/greedy", "house/random", "house/random#2");
    assertThat(run.json().at("/standings/0/player").asText()).isEqualTo("house/greedy");
    assertThat(run.standings().values())
        .allMatch(
            row ->
                row.path("wins").asInt() + row.path("draws").asInt() + row.path("losses").asInt()
                    == 8);
    assertThat(run.json().at("/crosstable/0").valueStream().mapToDouble(JsonNode::asDouble).sum())
        .isEqualTo(run.json().at("/standings/0/points").asDouble());
    assertThat(run.err()).contains("Watch at http://127.0.0.1:", "12/12");
    assertThat(Files.readAllLines(csv))
        .hasSize(4)
        .first()
        .isEqualTo(
            "\ufeffrank,player,points,wins,draws,losses,timeouts,crashes,refused_moves,mean_move_ms,slowest_move_ms,elo,elo_low,elo_high");
    List<List<JsonNode>> openings =
        records().stream()
            .map(record -> record.path("steps").findValues("move").subList(0, 4))
            .toList();
    assertThat(Set.copyOf(openings)).hasSize(6);
    IntStream.range(0, 6)
        .forEach(pair -> assertThat(openings.get(2 * pair)).isEqualTo(openings.get(2 * pair + 1)));
  }

  @Test
  void equalResultsShareARank() {
    assertThat(
            ContestRun.league(
                    "--game tic-tac-toe --opening 0 --json house/strong house/strong house/strong")
                .standings()
                .values())
        .allMatch(
            row ->
                row.path("rank").asInt() == 1
                    && row.path("elo").asInt() == 0
                    && row.path("points").asInt() == 2);
  }

  @Test
  void aGauntletPlaysOnlyTheFirstAndATestStopsEachPairing() {
    ContestRun run =
        ContestRun.league(
            "--game connect4 --gauntlet --sprt 0,200 --seed 1 --json house/greedy house/random house/random");
    assertThat(run.expect(0).json().at("/crosstable/1/2").isNull()).isTrue();
    assertThat(run.json().path("games").asInt()).isBetween(8, 80);
  }

  @Test
  void aFolderGoesOnWithMoreGamesAndALateBotAndPlaysNothingTwice() throws IOException {
    String data = "--data=" + folder.resolve("data");
    ContestRun.league("--game connect4 house/random house/greedy", data, out()).expect(0);
    List<ObjectNode> first = records();
    ContestRun more =
        ContestRun.league(
            "--game connect4 --games 4 --json house/greedy house/random house/random", data, out());
    assertThat(records())
        .containsAll(first)
        .map(record -> record.path("id").asText())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 12).mapToObj(id -> "m" + id).toList());
    assertThat(
            ContestRun.league(
                    "--game connect4 --games 4 --json house/greedy house/random house/random", data)
                .out())
        .isEqualTo(more.out());
    assertThat(ContestRun.league("--game connect4 --turn-limit 1s" + HOUSE, data).error())
        .contains("was played with --turn-limit 10000ms");
    assertThat(ContestRun.league("--game tic-tac-toe" + HOUSE, data).error())
        .contains("was played with --game connect4");
  }

  @Test
  void anOrdinaryServerPlaysNothingInALeaguesFolder() throws Exception {
    Needs.program("sleep");
    AtomicBoolean stopping = new AtomicBoolean();
    ContestOptions options =
        new ContestOptions(
            "connect4",
            Stream.of("pipe:sleep 50", "house/random")
                .map(side -> Side.parse(side, Side.Kind.FILE))
                .toList(),
            false,
            null,
            2,
            null,
            1L,
            null,
            null,
            new ContestOptions.Running(
                1, Duration.ofSeconds(40), Duration.ZERO, false, false, SideTerms.NONE),
            new ContestOptions.Output(null, null));
    try (Contest league =
        new Contest(
            options,
            new ContestServer.Wishes(Contest.LEAGUE, Map.of(), null, folder),
            () -> stopping.get())) {
      league.prepare(notice -> {});
      CompletableFuture.runAsync(
          () -> {
            await().until(() -> new Http(league.url()).get("/api/tables").text().contains("live"));
            stopping.set(true);
          });
      league.play(() -> {}, notice -> {});
    }
    ManualTime time = new ManualTime();
    try (Server server =
        new Server(
            new Config(
                Map.of("data", folder.toString(), "http-port", "0", "telnet-port", "0"),
                Map.of(),
                null),
            time)) {
      PlayService play = server.services().play();
      assertThat(play.tables()).hasSize(1);
      await()
          .pollInterval(Duration.ofMillis(5))
          .until(
              () -> {
                time.advance(Duration.ofSeconds(10));
                return time.now() > 300_000;
              });
      assertThat(play.tables())
          .singleElement()
          .matches(table -> table.match().isLive() && table.heldSeats().equals(List.of(0)));
    }
  }

  @Test
  void aServersFolderIsRefused() {
    try (TestServer server = new TestServer(folder)) {
      server.signUp("Ada");
    }
    assertThat(ContestRun.league("--game connect4" + HOUSE, "--data=" + folder).error())
        .contains("a server's folder");
  }

  @Test
  void aChangedBotPlaysAnewAndNamesakesAreToldApart() throws IOException {
    Filters.needSandbox();
    Path old = Filters.write(Files.createDirectory(folder.resolve("v1")), "bot", "", "");
    Path changed = Filters.write(Files.createDirectory(folder.resolve("v2")), "bot", "", "1 / 0");
    Path formula = Filters.write(folder, "=SUM(1)", "", "");
    Path lost = Files.createSymbolicLink(folder.resolve("lost.py"), folder.resolve("nowhere"));
    Object[] more = {
      "--data=" + folder.resolve("data"),
      "--csv=" + folder.resolve("csv"),
      out(),
      old,
      changed,
      formula,
      lost
    };
    Map<String, JsonNode> rows = ContestRun.league("--game connect4 --json", more).standings();
    assertThat(rows).hasSize(3).containsKey("=SUM(1)");
    assertThat(rows.values())
        .filteredOn(row -> row.path("crashes").asInt() == 4)
        .singleElement()
        .matches(row -> row.path("player").asText().endsWith("v2/bot.py"));
    assertThat(folder.resolve("csv")).content().contains(",'=SUM(1),");
    assertThat(records())
        .filteredOn(record -> record.path("faults").toString().contains("ZeroDivisionError"))
        .hasSize(4);
    assertThat(
            new CommandLine(new Verify(Files.newInputStream(folder.resolve("out"))))
                .setOut(new PrintWriter(Writer.nullWriter()))
                .execute("-"))
        .isZero();
    Filters.write(changed.getParent(), "bot", "", "");
    ContestRun again = ContestRun.league("--game connect4 --json", more);
    assertThat(again.err()).contains("v2/bot.py has changed", "a link that leads nowhere");
    assertThat(again.standings().values()).allMatch(row -> row.path("crashes").asInt() == 0);
    assertThat(records())
        .hasSize(6)
        .filteredOn(record -> record.path("players").findValuesAsText("version").contains("2"))
        .hasSize(4);
  }

  @Test
  void aCommandOnTheBotApiThatCrashesLosesOneGameAndIsStartedAgain() throws IOException {
    Needs.program("python3");
    String source =
        Files.readString(StarterBot.script(StarterBot.PYTHON))
            .replace(
                "    return random.choice(options)",
                "    if not os.path.exists(__file__ + '.once'):\n        open(__file__ + '.once', 'w')\n        1 / 0\n    return options[0]");
    String flaky = "api:python3 " + Files.writeString(folder.resolve("flaky.py"), source);
    ContestRun run =
        ContestRun.league(
            "--game connect4 --games 2 --concurrency 1 --json house/random",
            flaky,
            "api:echo no >&2; exit 4",
            "pipe:python3 docs/examples/starter.py");
    JsonNode row =
        run.standings().values().stream()
            .filter(one -> one.path("player").asText().startsWith("api:"))
            .findFirst()
            .orElseThrow();
    assertThat(row.path("crashes").asInt()).isEqualTo(1);
    assertThat(row.at("/faults/0/stderr").toString()).contains("ZeroDivisionError");
    assertThat(run.json().path("games").asInt()).isEqualTo(6);
    assertThat(run.json().at("/unbuilt/0/error").asText()).contains("exit code 4", "| no");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --game connect4 house/greedy                                  | 2 to 1000 bots, not 1
          --game connect4 house/greedy handins/*                        | There is no file or folder handins/*
          --game connect4 house/greedy pipe:                            | one of these is empty
          --game connect4 house/greedy house/gredy                      | Did you mean "house/greedy"?
          --game connect4 --csv no/such.csv house/greedy house/random   | --csv cannot be written
          --game liars-dice house/greedy house/random                   | at least 3 players
          --game connect4 --seats 3 house/greedy house/random house/random | has 2 seats, not 3
          --game liars-dice --seats 2 house/greedy house/random         | has 3 to 9 seats, not 2
          --game liars-dice --gauntlet house/greedy house/random house/random | needs games of two
          --game connect4 --set hosting.languages.rb.build=x house/greedy house/random | needs a run command
          """)
  void aWrongArgumentEndsWithThreeAndOneLine(String flags, String cause) {
    assertThat(ContestRun.league(flags).error()).hasLineCount(1).contains(cause);
  }

  @Test
  void theManualNamesEveryFlag() throws IOException {
    assertThat(
            Files.readString(Path.of("docs/contests.md"))
                + Files.readString(Path.of("docs/duels.md")))
        .contains(
            new CommandLine(new LeagueCommand())
                .getCommandSpec().options().stream()
                    .filter(option -> !option.usageHelp() && !option.versionHelp())
                    .map(CommandLine.Model.OptionSpec::longestName)
                    .toList());
  }
}
