package parlor.rating;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.base.AddressQuota.NO_ADDRESS;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.account.BotChange;
import parlor.base.AddressQuota;
import parlor.game.Reason;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.match.record.Archive;
import parlor.testing.Cup;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** Which matches are rated, and how the ladder pairs. */
class RatingsTest {
  private static final String GAME = "tic-tac-toe";
  private static final Duration INTERVAL = Duration.ofMinutes(1);
  private TestServer server;

  @BeforeEach
  void start(@TempDir Path data) {
    server = new TestServer(data);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Rating rating(Account account) {
    return server.services().competitions().ratings().of(GAME, account.id());
  }

  private void untilRated(Account account, int games) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(2))
        .until(() -> rating(account).games() == games);
  }

  private static Plan plan(Player first, Player second) {
    return Plan.of(GAME, List.of(first, second), TimeControl.NONE);
  }

  private Account onLadder() {
    Account bot = Cup.bot(server, GAME).account();
    server.services().competitions().ladder().join(bot, GAME).join();
    return bot;
  }

  /** One interval passes, after which so many matches are live. */
  private List<TestTable> nextInterval(int live) {
    server.advance(INTERVAL);
    // The ladder shares the thread of the results, so once it has stored this, the ladder has asked
    // for its tables.
    Cup.create(server, "");
    server.settle();
    return await()
        .pollDelay(Duration.ZERO)
        .until(
            () -> server.tables().filter(table -> Play.match(table).isLive()).toList(),
            tables -> tables.size() == live);
  }

  @Test
  void aRatedTournamentCountsEachMatchOnceAcrossRestarts() {
    Accounts.Issued ada = Cup.person(server);
    Accounts.Issued bot = Cup.bot(server, GAME);
    Cup.create(server, "'games_per_pairing': 1")
        .enter(ada, bot)
        .order("start")
        .playOut(Cup::firstWins);
    assertThat(rating(ada.account()).games()).isZero();
    Cup.create(server, "'rated': true, 'games_per_pairing': 1")
        .enter(ada, bot)
        .order("start")
        .playOut(Cup::firstWins);
    server.restart(Duration.ZERO);
    Cup.create(server, "");
    assertThat(rating(ada.account()).glicko())
        .isEqualTo(Glicko.NEW.after(List.of(new Glicko.Played(Glicko.NEW, 1))));
    assertThat(Math.round(rating(bot.account()).glicko().rating())).isEqualTo(1338);
    assertThat(server.services().competitions().ratings().history(rating(ada.account())).join())
        .hasSize(1);
    assertThat(
            server.services().competitions().ratings().of("connect4", ada.account().id()).glicko())
        .isEqualTo(Glicko.NEW);
  }

  @Test
  void guestsAnonymousAndHouseBotsMirrorsAndAbortsMoveNoRating() {
    Account ada = Cup.person(server).account();
    Account bob = Cup.person(server).account();
    Account anonymous =
        server
            .services()
            .accounts()
            .bots()
            .signUpAnonymously(null, new BotAccounts.SignUp(List.of(GAME), NO_ADDRESS, null))
            .join()
            .account();
    for (Player other :
        List.of(Player.guest("Guest"), anonymous.botPlayer(), Player.house("greedy"))) {
      TestTable table = Play.open(server, plan(ada.player(), other).asRated());
      Play.moves(table, 0);
      if (other.isHouse()) {
        await()
            .until(
                () -> {
                  server.advance(Duration.ofSeconds(1));
                  return Play.match(table).lastAnswer(1).isPresent();
                });
      } else {
        Play.moves(table, 1);
      }
      table.forfeit(Play.match(table).id(), 0).join();
    }
    Plan rated = plan(ada.player(), bob.player()).asRated();
    server.openMirrorPair(rated, AddressQuota.NO_ADDRESS).join().forEach(Cup::firstWins);
    Play.open(server, rated).abort().join();
    TestTable counted = Play.open(server, rated);
    Cup.firstWins(counted);
    await()
        .until(
            () ->
                server.services().competitions().ratings().history(rating(ada)).join().stream()
                    .anyMatch(point -> point.match() == Play.match(counted).id()));
    assertThat(rating(ada).games()).isOne();

    Archive.Summary summary = Archive.Summary.of(Play.match(counted));
    Archive.Summary undone =
        new Archive.Summary(
            summary.header(),
            summary.outcome(),
            summary.events(),
            1,
            summary.acted(),
            List.of(),
            null);
    assertThat(RatedMatch.changes(summary, id -> true, Rating::unrated)).hasSize(2);
    assertThat(RatedMatch.changes(undone, id -> true, Rating::unrated)).isEmpty();
  }

  @Test
  void theLadderStartsOneRatedMatchAnIntervalWithinEachBotsCapacity() {
    List<Account> bots = List.of(onLadder(), onLadder());
    bots.forEach(
        bot ->
            server
                .services()
                .accounts()
                .bots()
                .update(bot.id(), new BotChange.Capacity(3))
                .thenCompose(
                    done ->
                        server
                            .services()
                            .accounts()
                            .bots()
                            .update(bot.id(), new BotChange.OpenToHumans(null)))
                .join());
    server.restart(Duration.ZERO);
    Plan plan = Play.match(nextInterval(1).get(0)).plan();
    assertThat(plan.rated()).isTrue();
    assertThat(plan.clock())
        .isEqualTo(TimeControl.fischer(Duration.ofSeconds(300), Duration.ofSeconds(3)));
    nextInterval(2);
    nextInterval(2).forEach(Cup::firstWins);
    untilRated(bots.get(0), 2);
    server.services().competitions().ladder().leave(bots.get(0), GAME).join();
    nextInterval(0);
  }

  @Test
  void theLadderLeavesThePlaceThatATournamentKeeps() {
    Accounts.Issued entered = Cup.bot(server, GAME);
    server.services().competitions().ladder().join(entered.account(), GAME).join();
    onLadder();
    Cup cup = Cup.create(server, "").enter(entered);
    nextInterval(0);
    cup.order("cancel");
    nextInterval(1);
  }

  @Test
  void theLadderPairsBotsOfNearRating() {
    List<Account> bots = Stream.generate(this::onLadder).limit(8).toList();
    for (int pair = 0; pair < 8; pair += 2) {
      Cup.firstWins(
          Play.open(
              server, plan(bots.get(pair).botPlayer(), bots.get(pair + 1).botPlayer()).asRated()));
      untilRated(bots.get(pair), 1);
    }
    for (int interval = 0; interval < 3; interval++) {
      for (TestTable table : nextInterval(4)) {
        assertThat(
                Play.match(table).seats().stream()
                    .map(
                        seat ->
                            server.services().competitions().ratings().of(GAME, seat.id()).wins())
                    .distinct())
            .hasSize(1);
        table.abort().join();
      }
    }
  }

  @Test
  void theLadderLetsGoOfABotThatLosesOnTimeFourTimesInARow() {
    Account present = onLadder();
    Account absent = onLadder();
    for (int match = 1; match <= Rating.MAX_TIMEOUTS; match++) {
      assertThat(rating(absent).onLadder()).isTrue();
      TestTable table =
          Play.open(
              server,
              Plan.of(
                      GAME,
                      List.of(present.botPlayer(), absent.botPlayer()),
                      TimeControl.perMove(Duration.ofSeconds(1)))
                  .asRated());
      Play.moves(table, 0);
      server.advance(Duration.ofSeconds(1));
      int timeouts = match;
      await().until(() -> rating(absent).timeouts() == timeouts);
    }
    assertThat(rating(absent).onLadder()).isFalse();
    assertThat(rating(present).onLadder()).isTrue();
    assertThat(rating(present).games()).isZero();
    nextInterval(0);
    assertThat(server.services().competitions().ladder().join(absent, GAME).join().timeouts())
        .isZero();
  }

  @Test
  void aMatchIsRatedOnlyIfBothPlayersActed() {
    Account ada = Cup.person(server).account();
    Account bob = Cup.person(server).account();
    for (int[] moves : List.of(new int[0], new int[] {0}, new int[] {0, 1})) {
      TestTable table = Play.open(server, plan(ada.player(), bob.player()).asRated());
      Play.moves(table, moves);
      table.forfeit(Play.match(table).id(), moves.length == 2 ? 0 : 1).join();
    }
    await().until(() -> rating(ada).losses() == 1);
    assertThat(rating(ada).games()).isOne();
  }

  @Test
  void twentyMatchesPutAnUnbeatenBotOnTheLeaderboard() {
    Account winner = Cup.bot(server, GAME).account();
    Account loser = Cup.bot(server, GAME).account();
    for (int match = 1; match <= Rating.SETTLING_MATCHES; match++) {
      assertThat(server.http().get("/leaderboard?game=" + GAME).json().path("leaders")).isEmpty();
      Cup.firstWins(Play.open(server, plan(winner.botPlayer(), loser.botPlayer()).asRated()));
      untilRated(loser, match);
    }
    assertThat(server.http().get("/leaderboard?game=" + GAME).json().findValuesAsText("wins"))
        .containsExactly("20", "0");
    assertThat(server.http().get("/api/ratings/" + GAME).json().findValuesAsText("provisional"))
        .containsOnly("false");
  }

  @Test
  void aRevokedBotForfeitsItsLadderMatchAndLeaves() {
    Account revoked = onLadder();
    onLadder();
    TestTable table = nextInterval(1).get(0);
    server.services().accounts().revoke(revoked.id()).join();
    assertThat(Play.outcome(table).reason()).isEqualTo(Reason.FORFEIT);
    nextInterval(0);
    assertThat(rating(revoked).onLadder()).isFalse();
  }

  @Test
  void aDeletedAccountLeavesTheListsAndItsNameStartsAfresh() {
    Account gone = onLadder();
    Account stays = onLadder();
    Cup.firstWins(nextInterval(1).get(0));
    untilRated(gone, 1);
    TestTable running = nextInterval(1).get(0);
    Play.moves(running, 0, 1);
    server.services().deletion().delete(Set.of(gone.id())).join();
    assertThat(server.http().get("/api/ratings/" + GAME).expect(200).findValuesAsText("player"))
        .containsExactly(stays.name());
    server.http().get("/leaderboard?game=" + GAME).expect(200);

    Play.outcome(running);
    nextInterval(0);
    server.restart(Duration.ZERO);
    Account again =
        server
            .services()
            .accounts()
            .bots()
            .register(
                "club", gone.bot().name(), new BotAccounts.SignUp(List.of(GAME), NO_ADDRESS, null))
            .join()
            .account();
    assertThat(rating(again)).isEqualTo(Rating.unrated(new Rating.Key(GAME, gone.id())));
    Cup.firstWins(Play.open(server, plan(again.botPlayer(), stays.botPlayer()).asRated()));
    untilRated(again, 1);
  }
}
