package parlor.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Json;
import parlor.cli.data.Export;
import parlor.cli.data.Verify;
import parlor.games.program.Countdown;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.BotClient;
import parlor.testing.Database;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import picocli.CommandLine;

/** A match's ranks and scores, from a program's status to the doors, the record and verify. */
class PlacingsAtDoorsTest {
  @TempDir static Path folder;
  private static TestServer server;

  @BeforeAll
  static void start() {
    server =
        new TestServer(
            folder.resolve("data"),
            "house.pace=0",
            "games.countdown.command=" + Json.tree(new Countdown(folder).command("none")));
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  private static JsonNode json(String singleQuoted) {
    return LineClient.json("{'is': " + singleQuoted + "}").path("is");
  }

  private static TestTable open(String game, List<Player> seats) {
    TestTable table = Play.open(server, Plan.of(game, seats, TimeControl.NONE));
    Play.until(table, match -> match.isOver() || !match.questions().isEmpty());
    return table;
  }

  private static ObjectNode record(TestTable table) {
    String id = Ids.match(Play.until(table, Match::isOver).id());
    return (ObjectNode) server.http().get("/api/matches/" + id).expect(200);
  }

  private static ObjectNode end(TestTable table, String fields) {
    Countdown.end(table, fields);
    return record(table);
  }

  private static Ran verify(JsonNode record) {
    return Ran.of(new CommandLine(new Verify(new ByteArrayInputStream(Json.bytes(record)))), "-");
  }

  private static String export(String option) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    Ran.of(new CommandLine(new Export(new PrintStream(lines))), "--data", server.data(), option)
        .said();
    return lines.toString(UTF_8);
  }

  private static JsonNode replay(JsonNode record) {
    return server.http().post("/api/replays", null, record.toString()).expect(200);
  }

  private static JsonNode listed(TestTable table) {
    return server.http().get("/api/tables/" + Ids.table(table.id()) + "/matches").json().path(0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'winner': 2                                | 2    | [2,2,1,2] | null
          'phase': 'done'                            | null | [1,1,1,1] | null
          'ranks': [2, 1, 2, 3]                      | 1    | [2,1,2,4] | null
          'ranks': [1, 0, 3, 2]                      | 1    | [2,1,4,3] | null
          'scores': [100, -2.5, 7, 100]              | null | [1,4,3,1] | [100,-2.5,7,100]
          'scores': [9, 9, 1, 2], 'winner': 1        | 1    | [2,1,4,3] | [9,9,1,2]
          'scores': [9, 9, 1, 1], 'ranks': [1,2,4,3] | 0    | [1,2,4,3] | [9,9,1,1]
          'scores': {'0': 5}, 'winner': 3            | 3    | [2,2,2,1] | null
          'scores': [1, 2], 'ranks': ['A','K','Q','J'] | null | [1,1,1,1] | null
          """)
  void aProgramsStatusPlacesItsPlayers(String status, String winner, String ranks, String scores) {
    TestTable table = open("countdown", Play.guests(4));
    ObjectNode record = end(table, status);
    assertThat(record.path("winner")).hasToString(winner);
    assertThat(record.path("ranks")).hasToString(ranks);
    assertThat(record.path("scores")).hasToString(scores);
    assertThat(listed(table).path("ranks")).hasToString(ranks);
    assertThat(verify(record).said()).contains("is right");
    assertThat(replay(record).path("record")).isEqualTo(record);
  }

  @Test
  void whoeverLeavesWithTheBestScoreIsLastAndASharedFirstPlaceIsADrawForThoseInIt() {
    TestTable table = open("countdown", Play.guests(4));
    table.forfeit(Play.match(table).id(), 3).join();
    ObjectNode record = end(table, "'scores': [5, 1, 5, 50]");
    assertThat(record.path("result").asText()).isEqualTo("draw");
    assertThat(record.path("ranks")).hasToString("[1,3,1,4]");
    assertThat(Play.match(table).hasLost(0)).isFalse();
    assertThat(Play.match(table).hasLost(1)).isTrue();
    verify(record).said();
    assertThat(export("--positions"))
        .contains("\"result\":\"draw\",\"winner\":null,\"rank\":1,\"score\":5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'ranks': [1, 3, 2]}              | the ranks differ
          {'ranks': [1, 2]}                 | the ranks differ
          {'ranks': null}                   | the ranks differ
          {'scores': [9, 5, 2]}             | the scores differ
          {'scores': null}                  | the scores differ
          {'ranks': [2, 1, 3], 'winner': 1} | the result differs
          """)
  void verifyCatchesAlteredPlacingsWithoutTheProgram(String change, String told) {
    ObjectNode record = end(open("countdown", Play.guests(3)), "'scores': [9, 5, 1]");
    Ran ran = verify(record.setAll((ObjectNode) json(change)));
    assertThat(ran.exit()).isOne();
    assertThat(ran.out()).contains(told);
  }

  @Test
  void anAbortedMatchHasNoPlacings() {
    TestTable table = open("liars-dice", Play.guests(3));
    table.forfeit(Play.match(table).id(), 1).join();
    table.abort().join();
    ObjectNode record = record(table);
    assertThat(record.path("ranks").isNull()).isTrue();
    verify(record).said();
    assertThat(verify(record.set("ranks", json("[1, 3, 1]"))).exit()).isOne();
  }

  @Test
  void liarsDiceRanksByTheOrderOfGoingOutAlsoAsAnOlderParlorStoredIt() {
    TestTable table = open("liars-dice", Collections.nCopies(4, Player.house("greedy")));
    ObjectNode record = record(table);
    JsonNode ranks = record.path("ranks");
    assertThat(
            record
                .path("events")
                .valueStream()
                .filter(event -> event.path("kind").asText().equals("player_left"))
                .map(event -> ranks.path(event.path("player").asInt()).asInt()))
        .containsExactly(4, 3);
    assertThat(ranks.path(record.path("winner").asInt()).asInt()).isOne();
    String swapped = ranks.toString().replace('3', 'x').replace('4', '3').replace('x', '4');
    assertThat(verify(record.deepCopy().set("ranks", json(swapped))).out())
        .contains("the ranks differ");

    ObjectNode old = record.deepCopy().without(List.of("ranks", "scores"));
    verify(old).said();
    assertThat(replay(old).path("record")).isEqualTo(record);

    String stored = "\"ranks\":" + ranks + ",";
    int changed =
        Database.in(server.data())
            .withHandle(
                sql ->
                    sql.execute(
                        "UPDATE matches SET summary = CAST(replace(summary, ?, '') AS BLOB),"
                            + " log = CAST(replace(log, ?, '') AS BLOB) WHERE instr(log, CAST(? AS BLOB))",
                        stored,
                        stored,
                        stored));
    assertThat(changed).isPositive();
    assertThat(server.http().get("/api/matches?game=liars-dice").json().findValues("ranks"))
        .contains(ranks);
    assertThat(export("--game=liars-dice")).contains(stored);
    Ran.parlor("verify", "--data", server.data()).said();
  }

  @Test
  void theLineProtocolTellsWhoeverIsOutTheirRankAndTheOthersAllPlacings() {
    try (LineClient ann = player("Ann");
        LineClient bob = player("Bob");
        LineClient cy = player("Cy")) {
      List<LineClient> all = List.of(ann, bob, cy);
      all.forEach(one -> one.ok("lobby.subscribe {\"game\": \"liars-dice\"}"));
      all.forEach(one -> one.ok("lobby.ready"));
      ann.until("lobby.countdown");
      server.advance(Duration.ofSeconds(10));
      all.forEach(one -> one.until("game.match_started"));
      ann.ok(ann.match() + " game.forfeit");
      assertThat(ann.until("game.result").data())
          .isEqualTo(json("{'result': 'LOSS', 'reason': 'forfeit', 'rank': 3}"));
      cy.ok(cy.match() + " game.forfeit");
      assertThat(bob.until("game.result").data())
          .isEqualTo(
              json(
                  "{'result': 'WIN', 'reason': 'forfeit', 'rank': 1, 'placings': [{'player': 'Bob',"
                      + " 'rank': 1}, {'player': 'Cy', 'rank': 2}, {'player': 'Ann', 'rank': 3}]}"));
      bob.drain();
      ann.drain();
      assertThat(bob.transcript()).anyMatch(line -> line.contains("1. Bob (you)"));
      assertThat(ann.transcript()).anyMatch(line -> line.contains("You take place 3 of 3."));
    }
  }

  private static LineClient player(String name) {
    return LineClient.telnet(server.telnetPort()).hello("text").login(name);
  }

  @Test
  void theBotApiAddsRanksAndScoresToTheEnd() {
    BotClient one = BotClient.registered(server.http(), "club", "one", "countdown");
    BotClient other = BotClient.registered(server.http(), "club", "other", "countdown");
    String game = one.start(other, "'game':'countdown'");
    Countdown.end(server.tableOf(game), "'scores': [3, 8]");
    assertThat(one.state(game).findValue("ranks")).hasToString("[2,1]");
    assertThat(server.http().get("/games/" + game + "/history").json().path("scores"))
        .hasToString("[3,8]");
    assertThat(server.http().get("/bots/club/one?game=countdown").json().at("/recent/0/ranks"))
        .hasToString("[2,1]");
  }
}
