package parlor.rating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.base.AddressQuota.NO_ADDRESS;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Account;
import parlor.account.BotAccounts;
import parlor.base.Tokens;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.Play;
import parlor.testing.StarterBot;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** Ratings and the ladder in Liar's Dice. */
class ThreeOrMoreTest {
  private static final String GAME = "liars-dice";

  @TempDir Path folder;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(folder.resolve("data"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Rating rating(Player player) {
    return server.services().competitions().ratings().of(GAME, player.id());
  }

  private Player bot() {
    return Cup.bot(server, GAME).account().botPlayer();
  }

  private TestTable open(TimeControl clock, Player... players) {
    return Play.open(server, Plan.of(GAME, List.of(players), clock).asRated());
  }

  private static void forfeit(TestTable table, int... seats) {
    for (int seat : seats) {
      table.forfeit(Play.match(table).id(), seat).join();
    }
  }

  @Test
  void aGuestIsPassedOverAndTheOthersAreRatedByTheirPlacings() {
    List<Player> bots = List.of(bot(), bot(), bot());
    TestTable table =
        open(TimeControl.NONE, bots.get(0), Player.guest("Guest"), bots.get(1), bots.get(2));
    Play.everyoneActs(table);
    forfeit(table, 2, 0, 3);
    await().until(() -> bots.stream().allMatch(bot -> rating(bot).games() == 1));
    Glicko.Played won = new Glicko.Played(Glicko.NEW, 1);
    Glicko.Played lost = new Glicko.Played(Glicko.NEW, 0);
    assertThat(bots.stream().map(bot -> rating(bot).glicko()))
        .containsExactly(
            Glicko.NEW.after(List.of(won, lost), 0.75),
            Glicko.NEW.after(List.of(lost, lost), 0.75),
            Glicko.NEW.after(List.of(won, won), 0.75));
    assertThat(bots.stream().map(bot -> rating(bot).losses())).containsExactly(1, 1, 1);
  }

  @Test
  void whoeverTimesOutWithoutActingIsNotRatedAndTheOtherTwoAreAsInAMatchOfTwo() {
    Player absent = bot();
    Player winner = bot();
    TestTable table = open(TimeControl.perMove(Duration.ofSeconds(1)), absent, winner, bot());
    Play.until(table, match -> !match.questions().isEmpty());
    server.advance(Duration.ofSeconds(1));
    Play.until(table, match -> match.isOverFor(0));
    Play.anyMove(table);
    Play.anyMove(table);
    forfeit(table, 2);
    await().until(() -> rating(winner).games() == 1 && rating(absent).timeouts() == 1);
    assertThat(rating(winner).glicko())
        .isEqualTo(Glicko.NEW.after(List.of(new Glicko.Played(Glicko.NEW, 1))));
    assertThat(rating(absent).games()).isZero();
  }

  private Account botOf(Account owner) {
    BotAccounts.SignUp signUp = new BotAccounts.SignUp(List.of(GAME), NO_ADDRESS, owner.id());
    String name = "b" + Tokens.randomHex(6);
    return server.services().accounts().bots().register("club", name, signUp).join().account();
  }

  @Test
  void theLadderKeepsOneOwnersBotsApartWhileOthersAreFree() {
    List<Account> bots =
        Stream.generate(() -> Cup.person(server).account())
            .limit(3)
            .flatMap(owner -> Stream.of(botOf(owner), botOf(owner)))
            .toList();
    assertThat(LadderTables.of(bots, 3, table -> true, new Random(1)))
        .hasSize(2)
        .allSatisfy(table -> assertThat(table).map(Account::owner).doesNotHaveDuplicates());
    assertThat(LadderTables.of(bots.subList(0, 4), 3, table -> true, new Random(1))).hasSize(1);
    assertThat(LadderTables.of(bots, 3, table -> table.size() < 3, new Random(1))).isEmpty();
  }

  @Test
  void starterBotsGetALadderMatchOverTheBotApiAndARating() throws IOException {
    List<StarterBot> running = new ArrayList<>();
    try {
      for (String name : List.of("ada", "ben", "cy")) {
        BotClient bot = BotClient.registered(server.http(), "club", name, GAME);
        bot.post("/bot/ladder/join", "{'game':'liars-dice'}").expect(200);
        Path script =
            StarterBot.script(name.equals("cy") ? StarterBot.JAVASCRIPT : StarterBot.PYTHON);
        running.add(new StarterBot(script, folder, server.url(), bot.token()));
      }
      running.forEach(StarterBot::player);
      server.advance(Duration.ofMinutes(1));
      assertThat(running.stream().map(bot -> bot.awaitOutput("(won|lost)(?=.*verified)")))
          .containsExactlyInAnyOrder("won", "lost", "lost");
    } finally {
      running.forEach(StarterBot::close);
    }
    JsonNode list =
        await()
            .atMost(Http.PATIENCE)
            .until(() -> server.http().get("/api/ratings/" + GAME).expect(200), l -> l.size() == 3);
    assertThat(list.findValuesAsText("wins")).containsExactly("1", "0", "0");
    assertThat(
            server
                .http()
                .get("/api/ratings/" + GAME + "/history?player=club/ada")
                .expect(200)
                .path("history"))
        .hasSize(1);
  }
}
