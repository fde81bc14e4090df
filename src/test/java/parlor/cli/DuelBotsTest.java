package parlor.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.testing.Needs;
import parlor.testing.StarterBot;

/** Duels in which a side is a command, sound or broken. */
class DuelBotsTest {
  private static final String STARTER = "python3 " + StarterBot.script(StarterBot.PYTHON);

  @TempDir Path folder;

  @BeforeEach
  void needsPython() {
    Needs.program("python3");
  }

  /** The command of a starter bot whose {@code choose} begins so. It counts its {@code moves}. */
  private String botThat(String lines) throws IOException {
    String choose =
        "moves = 0\ndef choose(game, view, options):\n    global moves\n    moves += 1\n"
            + lines.indent(4)
            + "    return options[0]\n";
    String source =
        Files.readString(StarterBot.script(StarterBot.PYTHON))
            .replaceFirst("def choose.*\n( .*\n)+", choose);
    return "python3 '" + Files.writeString(folder.resolve("my bot.py"), source) + "'";
  }

  private static ContestRun against(String bot, String flags) {
    return ContestRun.duel("--game connect4 --opening 0 --seed 1 " + flags, bot, "house/greedy");
  }

  @Test
  void theStarterBotsPlayDiceChessAsTheyAreAndAcceptItsDice() {
    Needs.program("node");
    String node = "node " + StarterBot.script(StarterBot.JAVASCRIPT);
    ObjectNode report =
        ContestRun.duel("--game dicechess --games 2 --concurrency 2 --json", STARTER, node)
            .expect(0)
            .json();
    assertThat(report.path("games").asInt()).isEqualTo(2);
    assertThat(report.findValuesAsText("time_losses")).containsExactly("0", "0");
    assertThat(report.findValuesAsText("refused_moves")).containsExactly("0", "0");
    assertThat(report.findValues("moves")).hasSize(2).allMatch(moves -> moves.asInt() > 0);
  }

  @Test
  void aBotGetsBothPairsOfVariablesAndNoGamesOfItsOwnButIsOnTheWall() throws IOException {
    String bot =
        botThat(
            """
            assert os.environ["DICECHESS_BASE_URL"] == URL and URL.startswith("http://127.0.0.1:")
            assert os.environ["DICECHESS_TOKEN"] == token
            assert call("/bot/challenge", {"team": "house", "name": "random"})[0] == 403
            status, why = call("/bot/seeks", {})
            assert status == 403 and "plays a duel" in why
            assert 1 <= json.dumps(call("/api/tables")[1]).count("duel/a") <= 5
            """);
    assertThat(against(bot, "--games 8").expect(0).err()).contains("Watch at http://127.0.0.1:");
  }

  @Test
  void aShooterThatRemembersItsOwnFleetGainsNothing() throws IOException {
    String bot =
        botThat(
            """
            fleets = globals().setdefault("fleets", [[]])
            lengths = {"carrier": 5, "battleship": 4, "cruiser": 3, "submarine": 3, "destroyer": 2}
            own = []
            for ship in view["seas"][view["viewer"]]["ships"]:
                letter, number = ord(ship["at"][0]), int(ship["at"][1:])
                down = ship["direction"] == "down"
                own += [
                    chr(letter + step * (not down)) + str(number + step * down)
                    for step in range(lengths[ship["name"]])
                ]
            if own != fleets[-1]: fleets.append(own)
            return next((shot for shot in options if shot["move"] in fleets[-2]), options[0])
            """);
    ObjectNode report =
        ContestRun.duel("--game battleship --games 4 --seed 1 --json", bot, "house/strong")
            .expect(0)
            .json();
    assertThat(report.path("losses").asInt()).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dicechess", "battleship", "last-straw", "connect4"})
  void aBotThatLooksUpFinishedGamesFindsNoSeedOfALiveOne(String game) throws IOException {
    String bot =
        botThat(
            """
            live = call("/bot/games")[1]["games"][0]["gameId"]
            commit = call("/bot/game/" + live)[1]["commit"]
            if live == "m2":
                seed = bytes.fromhex(call("/api/matches/m1")[1]["seed"])
                assert hashlib.sha256(seed).hexdigest() != commit, "I know this game's chance"
                open(__file__ + ".looked", "w").close()
            return random.choice(options)
            """);
    String program = "--set=games.last-straw.command=python3 docs/examples/last_straw.py";
    ContestRun.duel("--games 2 --seed 1 --game " + game, program, bot, "house/random").expect(0);
    assertThat(folder.resolve("my bot.py.looked")).exists();
  }

  @Test
  void theOperatorsTokenDoesNotOpenADuel() throws IOException {
    String bot =
        botThat(
            """
            asking = urllib.request.Request(URL + "/admin/matches", None, {"Authorization": "Bearer " + "k" * 32})
            try: OPENER.open(asking)
            except HTTPError as refusal: assert refusal.code in (401, 403)
            else: stop("I am the operator")
            """);
    against(bot, "--games 2 --set admin.token=" + "k".repeat(32)).expect(0);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aBotThatCrashesAtOnceTakesItsDetachedEngineWithIt() throws IOException {
    Path pid = folder.resolve("pid");
    String bot = Needs.program("setsid") + " sleep 60 & echo $! > '" + pid + "'; exit 1";
    assertThat(against(bot, "--games 2").error()).contains("exit code 1");
    assertThat(Processes.isRunning(Long.parseLong(Files.readString(pid).strip()))).isFalse();
  }

  @Test
  void refusedMovesAndLossesOnTimeAreCounted() throws IOException {
    String bot =
        botThat(
            """
            if moves == 2: return {"type": "move", "move": 9}
            if moves == 4: time.sleep(60)
            """);
    assertThat(against(bot, "--games 2 --turn-limit 1s").expect(0).out())
        .containsPattern("Losses on time +1 +0")
        .containsPattern("Refused moves +1 +0")
        .containsPattern("A's last refused move: .*but it is 9");
  }

  @Test
  void aBrokenGameDoesNotWaitForAFixWhateverTheSettingsSay() {
    String flags = "--game broken --set games.broken.command=[python3,-c,oops] --set reload=true";
    assertThat(ContestRun.duel(flags, "house/random", "house/random").error())
        .contains("the program did not start", "NameError");
  }

  @Test
  void aMistypedHouseBotIsNoCommand() {
    assertThat(against("strong", "--games 2").error())
        .contains("A (strong) did not start", "Did you mean \"house/strong\"?", "not found");
  }

  @Test
  void norIsAHandedInFile() {
    assertThat(against("docs/examples/Starter.java", "--games 2").error())
        .contains("Did you mean \"file:docs/examples/Starter.java\"?");
  }

  @Test
  void aBotThatEndsAtOnceIsQuotedSafelyAndBriefly() {
    String error = against("seq 100 >&2; printf '\\033[2Jbye' >&2; exit 7", "--games 2").error();
    assertThat(error)
        .contains("did not start: it ended with exit code 7", "| 82", "| 100", "[2Jbye")
        .doesNotContain("| 81", "\033");
  }

  @Test
  void aBotThatNeverConnectsIsEndedWithAllThatItStarted() throws IOException {
    Path pid = folder.resolve("pid");
    String bot = "echo loading >&2; sleep 60 & echo $! > '" + pid + "'; wait";
    assertThat(against(bot, "--start-limit 500ms").error())
        .contains("did not start: within --start-limit", "| loading");
    assertThat(Processes.isRunning(Long.parseLong(Files.readString(pid).strip()))).isFalse();
  }

  @Test
  void aStarterBotThatChallengesIsToldWhyNot() {
    assertThat(against(STARTER + " connect4", "--games 2").error())
        .contains("takes no challenges or seeks");
  }

  @Test
  void aCrashEndsTheDuelWithItsTraceback() throws IOException {
    assertThat(against(botThat("if moves == 6: 1 / 0"), "--games 20").error())
        .contains("ended during the duel with exit code 1", "| ZeroDivisionError", "pass --seed 1");
  }

  @Test
  void aBotThatNeverMovesIsNotMerelyWeak() throws IOException {
    String bot = botThat("print('pondering', file=sys.stderr); time.sleep(60)");
    ContestRun run =
        ContestRun.duel("--game connect4 --opening 0 --turn-limit 1s", "house/greedy", bot);
    assertThat(run.error()).contains("B (python3", "never moved", "| pondering");
  }

  @Test
  void norIsOneThatHangsLater() throws IOException {
    String bot = botThat("if moves > 1: time.sleep(60)");
    assertThat(against(bot, "--turn-limit 1s --concurrency 4").error()).contains("stopped moving");
  }
}
