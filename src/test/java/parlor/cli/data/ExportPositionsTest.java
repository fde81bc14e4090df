package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.cli.Ran;
import parlor.game.Event;
import parlor.game.Input;
import parlor.game.Viewer;
import parlor.games.dicechess.DiceChess;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.Script;
import parlor.match.TimeControl;
import parlor.match.Views;
import parlor.table.Journal;
import parlor.testing.Cup;
import parlor.testing.Needs;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import picocli.CommandLine;

class ExportPositionsTest {
  private static final String SEED = "00".repeat(32);

  @TempDir Path data;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(data);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private static Plan plan(String game) {
    return Plan.of(game, List.of(Player.guest("Zoë"), Player.guest("Ben")), TimeControl.NONE);
  }

  private static void resign(TestTable table, int seat) {
    table.forfeit(Play.match(table).id(), seat).join();
  }

  private List<ObjectNode> export(String... filters) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Ran.of(
            new CommandLine(new Export(new PrintStream(out))),
            Stream.concat(Stream.of("--data", data, "--positions"), Stream.of(filters)).toArray())
        .said();
    return out.toString(UTF_8).lines().map(Json::object).toList();
  }

  private static List<String> texts(List<ObjectNode> lines, String pointer) {
    return lines.stream().map(line -> line.at(pointer).asText()).toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"tic-tac-toe", "connect4", "liars-dice", "dicechess", "chess", "last-straw"})
  void aLineHasWhatItsSeatWasShownAndWhatItPlayed(String game) {
    if (game.equals("last-straw")) {
      String command = Needs.program("python3") + " docs/examples/last_straw.py";
      server.restart(Duration.ZERO, "games.last-straw.command=" + command);
    }
    int seats = game.equals("liars-dice") ? 3 : 2;
    Plan plan = Plan.of(game, Play.guests(seats), TimeControl.NONE);
    TestTable table = Play.open(server, plan.scripted(Script.withRandomOpening(SEED, 0, SEED)));
    List<ObjectNode> shown = new ArrayList<>();
    while (!Play.match(table).isOver() && shown.size() < 12) {
      Match match = Play.until(table, now -> !now.questions().isEmpty());
      int seat = match.questions().get(0).seat();
      ObjectNode line = Json.object().put("seat", seat).put("player", match.names().get(seat));
      line.set("view", Views.of(match, Viewer.at(seat)));
      line.set("options", Json.tree(Views.options(match, seat).orElse(null)));
      line.set("action", match.position().options(seat).findFirst().orElseThrow());
      shown.add(Json.object(line.toString()));
      Play.anyMove(table);
    }
    for (int seat = 0; !Play.match(table).isOver(); seat++) {
      if (!Play.match(table).isOverFor(seat)) {
        resign(table, seat);
      }
    }
    assertThat(export("--game", game))
        .map(line -> line.retain("seat", "player", "view", "options", "action"))
        .isNotEmpty()
        .isEqualTo(shown);
  }

  @Test
  void theResultIsTheSeatsOwn() {
    Play.moves(Play.open(server, plan("tic-tac-toe")), 0, 1, 2, 4, 3, 5, 7, 6, 8);
    TestTable resigned = Play.open(server, plan("connect4"));
    Play.moves(resigned, 3, 3);
    resign(resigned, 0);
    assertThat(export())
        .map(line -> Json.inWords(line.without(List.of("player", "view", "options", "action"))))
        .hasSize(11)
        .endsWith(
            "match m1, game tic-tac-toe, seat 0, result draw, winner -, rank 1, score -, reason normal",
            "match m2, game connect4, seat 0, result loss, winner 1, rank 2, score -, reason forfeit",
            "match m2, game connect4, seat 1, result win, winner 1, rank 1, score -, reason forfeit");
  }

  @Test
  void seatsAskedAtOnceSeeTheSameMomentAndAShotIsSpeltAsItsOption() {
    TestTable table = Play.open(server, plan("battleship"));
    Play.anyMove(table);
    Play.anyMove(table);
    Play.act(table, 0, Json.object().put("type", "move").put("move", " b7")).join();
    resign(table, 1);
    List<ObjectNode> lines = export();
    assertThat(texts(lines, "/view/seas/0/placed")).containsExactly("false", "false", "true");
    assertThat(lines.get(2).at("/view/seas/0/ships")).hasSize(5);
    assertThat(lines.get(2).at("/view/seas/1/ships")).isEmpty();
    assertThat(lines.get(2).at("/action/move").asText()).isEqualTo("B7");
    lines.forEach(line -> assertThat(line.get("options")).contains(line.get("action")));
  }

  @Test
  void tooManyOptionsAreNotListed() {
    Header header =
        new Header(1, 1, 1, 1, 0, SEED, plan(DiceChess.ID), List.of(0, 0), null, null, false);
    ObjectNode roll =
        Json.object().put("dfen", "4k3/pppppppp/pppppppp/8/8/8/8/Q3K2Q w - - 0 1 QQQ");
    roll.putArray("dice").add(5).add(5).add(5);
    List<Event> events = List.of(Event.open(DiceChess.DICE_ROLLED, 0, roll, "rolls"));
    Match match =
        Match.opened(new DiceChess(), HiddenNames.none(), header)
            .with(new Entry.Started(0))
            .with(new Entry.Stepped(new Input.Draw(), 0, events, null));
    server.services().store().journal().commit(List.of(new Journal.Append(match, 0))).join();
    server.restart(Duration.ZERO);
    Play.anyMove(server.table(1));
    resign(server.table(1), 1);
    JsonNode line = export().get(0);
    assertThat(line.get("options").isNull()).isTrue();
    assertThat(line.at("/action/moves")).hasSize(3);
  }

  @Test
  void anOpeningAndAnAbortedMatchAreLeftOut() {
    TestTable aborted = Play.open(server, plan("connect4"));
    Play.moves(aborted, 3, 3);
    aborted.abort().join();
    TestTable opened =
        Play.open(server, plan("connect4").scripted(Script.withRandomOpening(SEED, 3, SEED)));
    Play.anyMove(opened);
    resign(opened, 0);
    assertThat(texts(export(), "/view/turn")).containsExactly("4");
  }

  @Test
  void whatWasUndoneIsLeftOutAndAHouseBotIsAPlayer() {
    List<Player> seats = List.of(Player.guest("Zoë"), Player.house("random"));
    TestTable table = Play.open(server, Plan.of("connect4", seats, TimeControl.NONE));
    for (int move : List.of(0, 1, 2)) {
      Play.moves(table, move);
      long id = Play.until(table, match -> match.questionOf(0).isPresent()).id();
      if (move == 1) {
        table.undo(id, 0, null).join();
      }
    }
    resign(table, 0);
    assertThat(texts(export(), "/view/turn")).containsExactly("1", "2", "3", "4");
    assertThat(texts(export("--player", "zoë"), "/action/move")).containsExactly("0", "2");
    assertThat(texts(export("--player", "house/random"), "/seat")).containsExactly("1", "1");
  }

  @Test
  void filtersAndHiddenNamesHold() {
    Cup.firstWins(Play.open(server, plan("tic-tac-toe")));
    Cup.firstWins(Play.open(server, plan("tic-tac-toe").asPrivate()));
    HiddenNames hiddenNames = server.services().accounts().hiddenNames();
    hiddenNames.hide("Zoë").join();
    String standIn = hiddenNames.shown("Zoë");
    assertThat(texts(export("--player", standIn, "--public"), "/player"))
        .containsExactly(standIn, standIn, standIn);
    assertThat(export().toString()).contains("m2", standIn).doesNotContain("Zoë");
    assertThat(export("--until", "2020-01-01")).isEmpty();
  }
}
