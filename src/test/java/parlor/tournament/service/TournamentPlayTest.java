package parlor.tournament.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static parlor.base.AddressQuota.NO_ADDRESS;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.account.Accounts;
import parlor.account.BotAccounts;
import parlor.account.BotChange;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.game.Reason;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Cup;
import parlor.testing.OwnServerCase;
import parlor.testing.Play;
import parlor.testing.TestTable;

/** Tournaments on real tables, with entrants and a server that misbehave. */
class TournamentPlayTest extends OwnServerCase {
  private static final Duration TURN = Duration.ofSeconds(30);

  private Cup cup(String fields, String... guests) {
    Cup cup = Cup.create(server, fields);
    Stream.of(guests).forEach(cup::guest);
    return cup;
  }

  private static String state(Cup cup) {
    return cup.get().path("state").asText();
  }

  /** Returns once the results writer has taken a whole step, and the tables have heard of it. */
  private void settle() {
    Cup.create(server, "");
    server.advance(Duration.ZERO);
  }

  @Test
  void sidesAlternateAndAPairingPlaysOneMatchAtATime() {
    Cup cup = cup("'games_per_pairing': 3", "Ada", "Bob").order("start");
    for (String first : List.of("Ada", "Bob", "Ada")) {
      TestTable table = cup.live(1).get(0);
      assertThat(Play.match(table).names().get(0)).isEqualTo(first);
      Cup.firstWins(table);
    }
    assertThat(Cup.standings(cup.finished())).containsExactly("Ada 2 2-0-1", "Bob 1 1-0-2");
  }

  @Test
  void thoseWhoNeverComeLoseOnTimeAndEndWithNoPoints() {
    Cup cup = cup("'house': ['house/greedy']", "Ada", "Bob").order("start");
    JsonNode shown =
        cup.playOut(
            table -> {
              Play.until(
                  table,
                  match ->
                      match.questions().stream()
                          .noneMatch(ask -> match.seats().get(ask.seat()).isHouse()));
              server.advance(TURN);
              assertThat(Play.outcome(table).reason()).isEqualTo(Reason.TIMEOUT);
            });
    assertThat(Cup.standings(shown))
        .containsExactly("house/greedy 4 4-0-0", "Ada 0 0-0-3", "Bob 0 0-0-3");
    assertThat(shown.path("standings").findValuesAsText("absent"))
        .containsExactly("false", "true", "true");
  }

  @Test
  void whoeverWasNeverAskedKeepsTheWin() {
    Cup cup = cup("'games_per_pairing': 1", "Absent", "Present").order("start");
    assertThat(Cup.standings(cup.playOut(table -> server.advance(TURN))))
        .containsExactly("Present 1 1-0-0", "Absent 0 0-0-1");
  }

  @Test
  void whoeverLeavesInMidMatchOrIsRemovedForfeitsWhatRemains() {
    Cup cup = cup("'house': ['house/greedy']");
    String ada = cup.guest("Ada");
    cup.guest("Bob");
    cup.guest("Cy");
    cup.order("start").live(2);
    cup.post("leave", ada, null).expect(204);
    cup.post("remove", cup.organiser(), "{'player': 'Bob'}").expect(204);
    cup.post("remove", cup.organiser(), "{'player': 'Cy'}").expect(204);
    JsonNode shown = cup.finished();
    assertThat(Cup.standings(shown).get(0)).isEqualTo("house/greedy 6 6-0-0");
    assertThat(shown.path("standings").findValuesAsText("status"))
        .containsExactlyInAnyOrder("in", "left", "removed", "removed");
    assertThat(Cup.matches(shown))
        .hasSize(12)
        .allMatch(match -> match.path("reason").asText().equals("forfeit"));
    assertThat(server.services().play().liveCount()).isZero();
  }

  @Test
  void aPauseLetsRunningMatchesFinishAndStartGoesOn() {
    Cup cup = cup("", "Ada", "Bob").order("start");
    TestTable table = cup.live(1).get(0);
    cup.order("pause");
    Cup.firstWins(table);
    cup.until(shown -> Cup.standings(shown).contains("Ada 1 1-0-0"));
    settle();
    assertThat(server.services().play().liveCount()).isZero();
    assertThat(Cup.standings(cup.order("start").playOut(Cup::firstWins)))
        .containsExactly("Ada 1 1-0-1", "Bob 1 1-0-1");
  }

  @Test
  void finishingEarlyKeepsTheFinishedMatchesAndAbortsTheRest() {
    Cup cup = cup("'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di").order("start");
    cup.live(2).forEach(Cup::firstWins);
    cup.until(shown -> shown.path("round").asInt() == 2);
    List<TestTable> second = cup.live(2);
    Cup.firstWins(second.get(0));
    cup.order("finish");
    assertThat(Play.outcome(second.get(1)).reason()).isEqualTo(Reason.ABORTED);
    server.restart(Duration.ZERO);
    JsonNode shown = cup.finished();
    assertThat(Cup.matches(shown)).hasSize(3);
    assertThat(
            shown.path("standings").findValues("points").stream().mapToInt(JsonNode::asInt).sum())
        .isEqualTo(3);
  }

  @Test
  void cancellingAbortsItsMatchesAndFreesItsEntrants() {
    Accounts.Issued ada = Cup.person(server);
    Cup cup = cup("", "Bob").enter(ada).order("start");
    TestTable table = cup.live(1).get(0);
    cup.order("cancel");
    assertThat(Play.outcome(table).reason()).isEqualTo(Reason.ABORTED);
    assertThat(state(cup)).isEqualTo("cancelled");
    assertThat(server.services().competitions().entrantIndex().has(ada.account().id())).isFalse();
  }

  @Test
  void aKnockoutThatStaysTiedIsDecidedByLotAndShownSo() {
    JsonNode shown =
        cup("'format': 'knockout'", "Ada", "Bob").order("start").playOut(Cup::firstWins);
    JsonNode pairing = shown.path("pairings").path(0);
    assertThat(pairing.path("matches")).hasSize(6);
    assertThat(pairing.path("by_lot").asBoolean()).isTrue();
    assertThat(pairing.path("winner")).isEqualTo(shown.path("standings").path(0).path("player"));
  }

  @Test
  void aKnockoutIsSeededByRatingAndThenByOrderOfEntry() {
    Accounts.Issued strong = Cup.person(server);
    Accounts.Issued weak = Cup.person(server);
    cup("'rated': true, 'games_per_pairing': 1")
        .enter(strong, weak)
        .order("start")
        .playOut(Cup::firstWins);
    Cup cup = cup("'format': 'knockout'").enter(weak);
    Stream.of("Bob", "Ada", "Cy").forEach(cup::guest);
    JsonNode shown = cup.enter(strong).order("start").get();
    assertThat(
            shown
                .path("standings")
                .valueStream()
                .sorted(Comparator.comparing(row -> row.path("seed").asInt()))
                .map(row -> row.path("player").asText()))
        .containsExactly(strong.account().name(), "Bob", "Ada", "Cy", weak.account().name());
    assertThat(Play.match(cup.live(1).get(0)).names()).containsExactly("Cy", weak.account().name());
  }

  @Test
  void aPlayerInTwoTournamentsHasOneMatchAtATime() {
    Accounts.Issued ada = Cup.person(server);
    Cup one = cup("'games_per_pairing': 1", "Bob").enter(ada).order("start");
    Cup other = cup("'games_per_pairing': 1", "Cy").enter(ada).order("start");
    assertThat(server.services().play().load(ada.account().id())).isOne();
    one.playOut(Cup::firstWins);
    assertThat(Cup.matches(other.playOut(Cup::firstWins))).hasSize(1);
  }

  private CompletableFuture<TestTable> friendly(Accounts.Issued bot) {
    return server.open(
        Plan.of(
            "tic-tac-toe",
            List.of(bot.account().botPlayer(), Player.guest("Zed")),
            TimeControl.NONE),
        AddressQuota.NO_ADDRESS);
  }

  @Test
  void onePlaceOfABotsCapacityIsKept() {
    Accounts.Issued bot = Cup.bot(server, "tic-tac-toe");
    Cup cup = cup("", "Ada").enter(bot);
    assertThat(Play.refusal(friendly(bot))).hasMessageContaining("kept for the tournament \"Cup\"");
    server
        .services()
        .accounts()
        .bots()
        .update(bot.account().id(), new BotChange.Capacity(2))
        .join();
    cup.order("start").live(1);
    friendly(bot).join();
    assertThat(Play.refusal(friendly(bot)).code()).isEqualTo(Code.AT_CAPACITY);
    cup.playOut(Cup::firstWins);
    friendly(bot).join();
  }

  @Test
  void aMatchWaitsAMinuteAtMostForABotThatWasFullWhenItJoined() {
    Accounts.Issued bot = Cup.bot(server, "tic-tac-toe");
    friendly(bot).join();
    Cup cup = cup("'turn_limit': 600", "Ada").enter(bot).order("start");
    assertThat(Cup.matches(cup.get())).isEmpty();
    server.advance(TournamentTables.CAPACITY_WAIT.plusSeconds(1));
    assertThat(cup.live(1)).hasSize(1);
  }

  @Test
  void anAnonymousBotDoesNotExpireInATournament() {
    Accounts accounts = server.services().accounts();
    Accounts.Issued entered =
        accounts
            .bots()
            .signUpAnonymously(
                "in", new BotAccounts.SignUp(List.of("tic-tac-toe"), NO_ADDRESS, null))
            .join();
    Accounts.Issued idle =
        accounts
            .bots()
            .signUpAnonymously(
                "idle", new BotAccounts.SignUp(List.of("tic-tac-toe"), NO_ADDRESS, null))
            .join();
    cup("").enter(entered);
    server.restart(Duration.ofHours(30));
    server.advance(Duration.ofMinutes(1));
    await().until(() -> server.services().accounts().byId(idle.account().id()).isEmpty());
    settle();
    assertThat(server.services().accounts().authenticate(entered.token())).isPresent();
  }

  @Test
  void afterAShortOutageItGoesOnWithTheSameMatch() {
    Cup cup = cup("'turn_limit': 3600", "Ada", "Bob").order("start");
    long match = Play.match(cup.live(1).get(0)).id();
    server.advance(Duration.ofMinutes(20));
    settle();
    server.restart(Duration.ofMinutes(9));
    settle();
    assertThat(state(cup)).isEqualTo("running");
    assertThat(
            Cup.matches(cup.playOut(Cup::firstWins)).stream()
                .map(played -> played.path("id").asText()))
        .containsExactly(Ids.match(match), Ids.match(match + 1));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterALongOutageItIsPausedAndItsClocksStand(boolean slept) {
    Cup cup = cup("", "Ada", "Bob").order("start");
    cup.live(1);
    if (slept) {
      server.time().freeze(Duration.ofMinutes(11));
      server.advance(Duration.ZERO);
    } else {
      server.restart(Duration.ofMinutes(11));
    }
    cup.until(shown -> shown.path("state").asText().equals("paused"));
    settle();
    server.advance(Duration.ofMinutes(5));
    server.restart(Duration.ofSeconds(1));
    settle();
    TestTable table = cup.live(1).get(0);
    Play.moves(table, 0);
    server.advance(Duration.ofMinutes(5));
    assertThat(table.snapshot().clocks().timeLeft(1)).contains(TURN);

    cup.order("start");
    server.advance(TURN);
    assertThat(Play.outcome(table).left()).containsExactly(1);
  }

  @Test
  void whileTheStoreFailsAnOrderDoesNothing() throws Exception {
    Cup cup = cup("", "Ada", "Bob");
    AutoCloseable broken = server.breakStore();
    cup.post("start", cup.organiser(), null).expect(503);
    assertThat(state(cup)).isEqualTo("open");
    broken.close();
    assertThat(Cup.matches(cup.order("start").playOut(Cup::firstWins))).hasSize(2);
  }

  @Test
  void aMatchThatFindsTheServerFullOpensLater() {
    server.restart(Duration.ZERO, "limits.live-matches=1");
    Cup cup = cup("'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di").order("start");
    assertThat(Cup.matches(cup.playOut(Cup::firstWins))).hasSize(6);
  }

  @Test
  void matchesCountAgainstTheOrganisersAddressAndWaitForRoom() {
    server.restart(Duration.ZERO, "limits.live-matches-per-address=1");
    Cup cup = cup("'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di").order("start");
    settle();
    assertThat(server.services().play().liveCount()).isOne();
    assertThat(Cup.matches(cup.playOut(Cup::firstWins))).hasSize(6);
  }

  @Test
  void aForgottenTournamentIsClosed() {
    Cup open = cup("", "Ada");
    Cup paused = cup("", "Ada", "Bob").order("start").order("pause");
    server.restart(ResultsWriter.MAX_WAIT.plusDays(1));
    paused.finished();
    assertThat(state(open)).isEqualTo("cancelled");
  }
}
