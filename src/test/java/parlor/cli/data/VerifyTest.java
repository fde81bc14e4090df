package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Hashes;
import parlor.base.Json;
import parlor.game.Game;
import parlor.games.catalog.Games;
import parlor.games.program.Countdown;
import parlor.match.Chain;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Database;
import parlor.testing.HttpSeat;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import picocli.CommandLine;

class VerifyTest {
  private static final String BY_RULES = "checked the chain, the dice and every event by the rules";

  @TempDir static Path data;
  static TestServer server;

  /** A finished match of each game, by the game's id. */
  static final Map<String, ObjectNode> RECORDS = new HashMap<>();

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @BeforeAll
  static void play() {
    server = new TestServer(data, "house.pace=0");
    for (Game<?> game : Games.builtIn()) {
      List<Player> seats = Collections.nCopies(game.info().minSeats(), Player.house("greedy"));
      TestTable table = Play.open(server, Plan.of(game.info().id(), seats, TimeControl.NONE));
      RECORDS.put(game.info().id(), recordOf(table));
    }
  }

  private static ObjectNode recordOf(TestTable table) {
    String id = Ids.match(Play.until(table, Match::isOver).id());
    return (ObjectNode) server.http().get("/api/matches/" + id).expect(200);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private int verify(byte[] input, String... arguments) {
    out.getBuffer().setLength(0);
    err.getBuffer().setLength(0);
    return new CommandLine(new Verify(new ByteArrayInputStream(input)))
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(arguments);
  }

  private int verify(String... arguments) {
    return verify(new byte[0], arguments);
  }

  private int verify(JsonNode record) {
    return verify(Json.bytes(record), "-");
  }

  /** A copy with one value replaced, and a chain that fits, as a forger would make it. */
  private static ObjectNode forged(ObjectNode record, String pointer, String value) {
    ObjectNode copy = record.deepCopy();
    JsonPointer at = JsonPointer.compile(pointer);
    copy.withObject(at.head())
        .set(
            at.last().getMatchingProperty(),
            Json.object("{\"is\":" + value.replace('\'', '"') + "}").path("is"));
    if (pointer.startsWith("/events")) {
      String chain = Chain.of(copy.path("events"));
      copy.put("chain", chain).put("head", chain.substring(0, 16));
    }
    return copy;
  }

  @Test
  void everyGamesRecordIsRightFromAFileAUrlOrStdin() throws IOException {
    for (ObjectNode record : RECORDS.values()) {
      String id = record.path("id").asText();
      Path file = Files.write(folder.resolve(id + " é.json"), Json.bytes(record));
      String url = server.url() + "/api/matches/" + id;
      assertThat(verify(Json.bytes(record), file.toString(), url, "-"))
          .as("%s%s", out, err)
          .isZero();
      assertThat(out.toString().lines())
          .hasSize(3)
          .containsOnly(
              id + " is right: " + record.path("events").size() + " events; " + BY_RULES + ".");
    }
  }

  @Test
  void eachLineOfAnExportIsChecked() {
    ObjectNode record = RECORDS.get("connect4");
    String lines = record + "\r\n" + forged(record, "/head", "\"0\"") + "\n" + record + "\n";
    assertThat(verify(lines.getBytes(UTF_8), "-")).isEqualTo(1);
    assertThat(out.toString().lines()).filteredOn(line -> line.contains("is right")).hasSize(2);
  }

  @Test
  void anEditorsChangesDoNoHarm() {
    String sorted = new String(Json.canonical(RECORDS.get("dicechess")), UTF_8);
    String edited =
        Json.object(sorted).toPrettyString().replace("  ", "\t").replace("\n", "\r\n") + "\r\n";
    assertThat(verify(("\uFEFF" + edited).getBytes(UTF_8), "-")).isZero();
    assertThat(verify(("\uFEFF" + edited).getBytes(StandardCharsets.UTF_16LE), "-")).isZero();
  }

  @Test
  void undosForfeitsAndPlayersWhoLeftAreRight() {
    TestTable undone =
        Play.open(
            server,
            Plan.of(
                "battleship",
                List.of(Player.guest("Ann"), Player.house("random")),
                TimeControl.NONE));
    for (int round = 0; round < 2; round++) {
      ObjectNode fleet = Json.object().put("type", "place_fleet").put("random", true);
      Play.act(undone, 0, fleet).join();
      (round == 0
              ? undone.undo(Play.match(undone).id(), 0, null)
              : undone.forfeit(Play.match(undone).id(), 0))
          .join();
    }
    TestTable left = Play.open(server, Plan.of("liars-dice", Play.guests(4), TimeControl.NONE));
    Play.anyMove(left);
    left.forfeit(Play.match(left).id(), 2).join();
    Play.anyMove(left);
    left.abort().join();
    assertThat(verify(recordOf(undone))).as("%s", out).isZero();
    assertThat(verify(recordOf(left))).as("%s", out).isZero();
    assertThat(verify(forged(recordOf(undone), "/winner", "0"))).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "connect4 | /events/2/row | 5 | event 3 differs: the record has",
        "connect4 | /events/4/player | 1 | event 5 differs",
        "connect4 | /steps/1/input/action/move | 9 | event 2 differs: the rules refuse its action",
        "connect4 | /steps/1/input/action/type | 'fly' | event 2 differs: the rules did not ask",
        "connect4 | /steps/1/input/seat | 0 | event 2 differs: the rules did not ask",
        "connect4 | /steps/1/input | {'kind':'draw'} | event 2 differs: the rules did not ask",
        "connect4 | /steps/1/input | {'kind':'left','seats':[1],'reason':'forfeit'} | event 2 differs",
        "connect4 | /steps/1/draw | 7 | event 2 differs: its dice are draw 7",
        "connect4 | /steps | [] | event 1 differs: the rules give no such event",
        "connect4 | /events | [] | event 1 differs: the record has none",
        "connect4 | /winner | 7 | the result differs",
        "connect4 | /reason | 'timeout' | the result differs",
        "connect4 | /result | 'loss' | the result does not fit",
        "connect4 | /players | [] | cannot be played by these players",
        "connect4 | /chain | 'abc' | the chain differs",
        "connect4 | /head | 'abc' | the head is not",
        "connect4 | /seed | 'xyz' | the seed is not 64 hex digits",
        "connect4 | /commitment | 'abc' | the seed is not the one",
        "dicechess | /events/0/dice | [7,7,7] | event 1 differs",
        "battleship | /client_seeds | ['a','b'] | event 1 differs",
        "liars-dice | /events/1/dice | [6] | event 2 differs"
      })
  void aForgeryIsNamedAtTheFirstPlaceThatDiffers(
      String game, String pointer, String value, String report) {
    assertThat(verify(forged(RECORDS.get(game), pointer, value))).as("%s%s", out, err).isEqualTo(1);
    assertThat(out.toString()).contains(report).hasLineCount(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dicechess", "liars-dice"})
  void withOtherRulesTheChainAndTheDiceAreStillChecked(String game) {
    ObjectNode old = forged(RECORDS.get(game), "/rules_version", "0");
    assertThat(verify(old)).isZero();
    assertThat(out.toString())
        .contains("only the chain and the dice", "lacks version 0 of the rules of " + game);
    assertThat(verify(forged(old, "/events/0/dice", "[1,2,7]"))).isEqualTo(1);
    assertThat(out.toString()).contains("event 1 differs", "but the seed gives");
    old.withObject("/events/3").put("player", 8);
    assertThat(verify(old)).isEqualTo(1);
    assertThat(out.toString()).contains("the chain differs");
  }

  @Test
  void aProgramsMatchIsCheckedAsFarAsItCanBe() {
    Path own = folder.resolve("data");
    try (TestServer hosting =
        new TestServer(
            own, "games.countdown.command=" + Json.tree(new Countdown(folder).command("none")))) {
      HttpSeat ann = HttpSeat.create(hosting.http(), "{'game':'countdown'}");
      ann.playOut();
      String url = hosting.url() + "/api/matches/" + ann.id();
      assertThat(verify(url + "?token=" + ann.token())).as("%s%s", out, err).isZero();
      assertThat(out.toString()).contains("only the chain", "lacks the rules of countdown");
      assertThat(verify(url + "?token=secret")).isEqualTo(2);
      assertThat(err.toString()).contains("a private one opens only").doesNotContain("secret");
    }
    assertThat(verify("--data", own.toString())).isZero();
    assertThat(out.toString()).contains("1 match is right", "lacks the rules of countdown");
  }

  @Test
  void whatIsNoRecordGetsOneLineWithTheCause() {
    ObjectNode record = RECORDS.get("connect4");
    String whole = record.toString();
    Map.of(
            "",
            "not a record",
            whole.substring(0, 50),
            "cut off",
            whole + " and more",
            "not JSON",
            whole.replace("{\"format\":1,", "{\"format\":1,\"winner\":0,"),
            "a key twice",
            forged(record, "/format", "2").toString(),
            "its format is not 1",
            record.deepCopy().without("chain").toString(),
            "\"chain\" is missing",
            forged(record, "/steps/0/input/action", "null").toString(),
            "\"steps.0.input.action\"",
            forged(record, "/left", "[null]").toString(),
            "\"left.0\"",
            forged(record, "/seed", "null").toString(),
            "no seeds yet",
            "{\"message\": \"\\u001b[2J\"}",
            "an error, not a record: ?[2J")
        .forEach(
            (input, cause) -> {
              assertThat(verify(input.getBytes(UTF_8), "-")).as(cause).isEqualTo(2);
              assertThat(err.toString())
                  .startsWith("parlor verify: standard input: ")
                  .contains(cause)
                  .hasLineCount(1);
            });
    Map.of(
            List.of(folder.resolve("none").toString()), "no such file",
            List.of(folder.toString()), "--data",
            List.of("http://a b"), "not a well-formed URL",
            List.of("--data", folder.toString()), "no Parlor database",
            List.<String>of(), "Give either")
        .forEach(
            (arguments, cause) -> {
              assertThat(verify(arguments.toArray(String[]::new))).isEqualTo(2);
              assertThat(err.toString()).contains(cause);
            });
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aDataFolderIsCheckedBesideItsServerOrAloneAndIsNotChanged() throws Exception {
    Path own = folder.resolve("my data?");
    try (TestServer running = new TestServer(own)) {
      assertThat(verify("--data", own.toString())).isZero();
      assertThat(out.toString()).contains("no finished match");
      assertThat(err.toString()).isEmpty();
      for (int match = 0; match < Verify.LONG_RUN + 1; match++) {
        Play.moves(
            Play.open(running, Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE)),
            0,
            3,
            1,
            4,
            2);
      }
      assertThat(verify("--data", own.toString())).isZero();
      assertThat(out.toString())
          .isEqualToIgnoringNewLines("101 matches are right: " + BY_RULES + ".");
      assertThat(err.toString()).contains("Verifying", "100%", "101/101");
      Play.open(running, Plan.of("tic-tac-toe", Play.guests(2), TimeControl.NONE));
    }
    Map<Path, String> before = contents(own);
    assertThat(verify("--data", own.toString())).isZero();
    assertThat(contents(own)).isEqualTo(before);

    try (Handle sql = Database.in(own).open()) {
      sql.execute("UPDATE matches SET log = x'00' WHERE id = 5");
      sql.execute(
          "UPDATE matches SET log = CAST(replace(log, '\"move\":4', '\"move\":5') AS BLOB) WHERE id = 7");
    }
    assertThat(verify("--data", own.toString())).isEqualTo(1);
    assertThat(out.toString())
        .contains(
            "m5: its stored log is damaged",
            "m7: the chain differs",
            "99 matches are right",
            "2 matches differ");
  }

  private static Map<Path, String> contents(Path folder) throws IOException {
    Map<Path, String> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        hashes.put(file, Hashes.sha256(Files.readAllBytes(file)));
      }
    }
    return hashes;
  }
}
