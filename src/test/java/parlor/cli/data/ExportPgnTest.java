package parlor.cli.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.base.Json;
import parlor.cli.Ran;
import parlor.games.chess.ChessActions;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.Script;
import parlor.match.TimeControl;
import parlor.testing.Http;
import parlor.testing.OwnServerCase;
import parlor.testing.PgnReadBack;
import parlor.testing.Play;
import parlor.testing.TestTable;
import picocli.CommandLine;

class ExportPgnTest extends OwnServerCase {
  private static final String SEED = "00".repeat(32);
  private static final Plan PLAIN =
      Plan.of("chess", List.of(Player.guest("Zoë"), Player.guest("O'Neil")), TimeControl.NONE);

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private TestTable play(Plan plan, String... moves) {
    TestTable table = Play.open(server, plan);
    for (String move : moves) {
      int seat = Play.until(table, match -> !match.questions().isEmpty()).status().active();
      Play.act(table, seat, ChessActions.move(move)).join();
    }
    return table;
  }

  private static TestTable resign(TestTable table, int seat) {
    table.forfeit(Play.match(table).id(), seat).join();
    return table;
  }

  private Ran export(String... flags) {
    return Ran.of(
        new CommandLine(new Export(new PrintStream(out))),
        Stream.concat(Stream.of("--data", server.data(), "--format"), Stream.of(flags)).toArray());
  }

  private String pgn() {
    export("pgn").said();
    return out.toString(UTF_8);
  }

  private Http.Answer download(TestTable table, String token) {
    return server.http().get("/api/matches/" + Ids.match(Play.match(table).id()) + "/pgn", token);
  }

  @Test
  void aGameIsWrittenInTheExportFormat() {
    TimeControl clock = TimeControl.fischer(Duration.ofMinutes(5), Duration.ofMillis(2_500));
    TestTable table = play(Plan.of("chess", PLAIN.seats(), clock), "f3", "e5", "g4");
    server.advance(Duration.ofSeconds(61));
    Play.act(table, 1, ChessActions.move("d8h4")).join();

    assertThat(pgn().replaceAll("\"[0-9.:]{8,10}\"", "\"…\""))
        .isEqualTo(
            """
            [Event "Casual game"]
            [Site "?"]
            [Date "…"]
            [Round "-"]
            [White "Zoë"]
            [Black "O'Neil"]
            [Result "0-1"]
            [GameId "m1"]
            [UTCDate "…"]
            [UTCTime "…"]
            [TimeControl "300+2.5"]
            [Termination "normal"]

            1. f3 {[%clk 0:05:02.500]} 1... e5 {[%clk 0:05:02.500]} 2. g4
            {[%clk 0:05:05.000]} 2... Qh4# {[%clk 0:04:04.000] Checkmate} 0-1

            """);
  }

  @Test
  void chessJsReadsBackEveryKindOfEnd() throws IOException {
    resign(play(PLAIN), 0);
    resign(Play.open(server, Plan.of("connect4", PLAIN.seats(), TimeControl.NONE)), 0);
    play(PLAIN, "Nf3", "Nf6", "Ng1", "Ng8", "Nf3", "Nf6", "Ng1", "Ng8");
    play(PLAIN, "e4").abort().join();
    TestTable agreed = play(PLAIN, "d4");
    Play.act(agreed, 1, ChessActions.move("d5").put("offer_draw", true)).join();
    Play.act(agreed, 0, Json.object().put("type", "accept_draw")).join();
    TestTable late =
        play(Plan.of("chess", PLAIN.seats(), TimeControl.suddenDeath(Duration.ofSeconds(9))), "c4");
    server.advance(Duration.ofSeconds(10));
    Play.outcome(late);

    assertThat(PgnReadBack.of(pgn()))
        .extracting(
            PgnReadBack::moves,
            game -> game.tag("Result"),
            game -> game.tag("Termination"),
            game -> String.join("|", game.comments()))
        .containsExactly(
            tuple("", "0-1", "normal", "White resigned"),
            tuple(
                "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8",
                "1/2-1/2",
                "normal",
                "Draw by repetition"),
            tuple("e2e4", "*", "unterminated", "Aborted"),
            tuple("d2d4 d7d5", "1/2-1/2", "normal", "Draw by agreement"),
            tuple("c2c4", "1-0", "time forfeit", "[%clk 0:00:09.000] Black ran out of time"));
  }

  @Test
  void aGameFromAPositionIsNumberedFromThere() throws IOException {
    String fen = "r3k3/8/8/8/1p6/8/P5p1/4K3 b q - 3 41";
    Script script =
        Script.withRandomOpening(SEED, 0, SEED)
            .withBook(List.of(ChessActions.setup(fen), ChessActions.move("O-O-O")));
    TestTable table = Play.open(server, PLAIN.scripted(script));
    Play.until(table, match -> match.stepCount() == 2);
    Play.act(table, 0, ChessActions.move("a4")).join();
    Play.act(table, 1, ChessActions.move("b4a3")).join();
    Play.act(table, 0, ChessActions.move("Kf2")).join();
    Play.act(table, 1, ChessActions.move("g2g1n")).join();
    resign(table, 0);

    String pgn = pgn();
    assertThat(pgn).contains("\n41... O-O-O 42. a4 bxa3 43. Kf2 g1=N {White resigned} 0-1\n");
    assertThat(PgnReadBack.of(pgn))
        .extracting(game -> game.tag("FEN"), PgnReadBack::fen)
        .containsExactly(tuple(fen, "2kr4/8/8/8/8/p7/5K2/6n1 w - - 0 44"));
  }

  @Test
  void noNameOrTitleBreaksOutOfItsTag() throws IOException {
    List<Player> seats =
        List.of(Player.guest("a\"]\n\n[Result \"1-0\"] {;\\"), Player.guest("%李\u2028}\\\""));
    Plan plan = Plan.of("chess", seats, TimeControl.NONE);
    resign(play(plan.as(Plan.Kind.ORDINARY, "key", "The \"Cup\"" + Plan.ROUND + 3), "e4"), 0);

    assertThat(PgnReadBack.of(pgn()))
        .extracting(
            game -> Stream.of("White", "Black", "Event", "Round", "Result").map(game::tag).toList())
        .containsExactly(List.of("a']??[Result '1-0'] {;/", "%李?}/'", "The 'Cup'", "3", "0-1"));
  }

  @Test
  void theDownloadIsTheSameGameForThoseWhoMaySeeIt() {
    Plan plan = PLAIN.asPrivate();
    String token = plan.watchToken().orElseThrow();
    TestTable table = play(plan, "e4");
    download(table, token).expect(409);
    resign(table, 1);

    download(table, null).expect(404);
    Http.Answer file = download(table, token);
    assertThat(file.header("Content-Disposition"))
        .isEqualTo("attachment; filename=\"parlor-m1.pgn\"");
    assertThat(file.text())
        .isEqualTo(pgn().replace("\"?\"", "\"" + server.url() + "/matches/m1\""));

    TestTable other = Play.open(server, Plan.of("dicechess", PLAIN.seats(), TimeControl.NONE));
    assertThat(download(resign(other, 0), null).expect(404).toString())
        .contains("Only a game of chess");
  }

  @Test
  void whatPgnCannotHoldIsRefused() {
    assertThat(export("pgn", "--game", "connect4").err()).contains("whole games of chess");
    assertThat(export("pgn", "--positions").err()).contains("Leave out --positions");
    assertThat(export("csv").err()).contains("--format is jsonl or pgn, not \"csv\"");
    assertThat(out.size()).isZero();
  }
}
