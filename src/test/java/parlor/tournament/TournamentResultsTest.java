package parlor.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.account.Accounts;
import parlor.base.Json;
import parlor.testing.Cup;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** What the standings count, and who is named the winner, when a tournament does not go to plan. */
class TournamentResultsTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data);
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static Cup started(String fields, String... guests) {
    Cup cup = Cup.create(server, fields);
    Stream.of(guests).forEach(cup::guest);
    return cup.order("start");
  }

  private static void remove(Cup cup, String player) {
    cup.post("remove", cup.organiser(), "{'player': '" + player + "'}").expect(204);
  }

  private static void playRound(Cup cup, int round) {
    cup.until(
        shown -> {
          Cup.matches(shown).stream()
              .filter(match -> shown.path("round").asInt() == round)
              .filter(match -> match.path("state").asText().equals("live"))
              .map(match -> server.tableOf(match.path("id").asText()))
              .filter(table -> Play.match(table).isLive())
              .forEach(Cup::firstWins);
          return shown.path("round").asInt() > round;
        });
  }

  private static void wins(String name, TestTable table) {
    table.forfeit(Play.match(table).id(), 1 - Play.match(table).names().indexOf(name)).join();
  }

  private static String winner(JsonNode shown) {
    return shown.required("winner").textValue();
  }

  private static String csv(Cup cup) {
    return server.http().get(cup.path() + "/standings.csv").text();
  }

  @Test
  void anEarlyFinishSaysWhatItDropsAndKeepsAByeAndAWin() {
    Cup cup = started("'format': 'swiss'", "Ada", "Bob", "Cy", "Di", "Eve");
    assertThat(Cup.standings(cup.get())).allMatch(line -> line.endsWith(" 0 0-0-0"));
    String rested = cup.get().at("/pairings/2/players/0").asText();
    playRound(cup, 1);
    wins(
        rested,
        cup.live(2).stream()
            .filter(table -> Play.match(table).names().contains(rested))
            .findFirst()
            .orElseThrow());
    JsonNode before = cup.until(shown -> Cup.matches(shown).size() == 7);
    assertThat(winner(before)).isNull();
    assertThat(before.path("early_finish"))
        .isEqualTo(
            Json.object()
                .put("running_matches", 2)
                .put("waiting_matches", 1)
                .put("byes", 1)
                .put("walkovers", 0)
                .put("later_rounds", 1)
                .put("winner", rested));
    JsonNode after = cup.order("finish").get();
    assertThat(after.path("standings")).isEqualTo(before.path("standings"));
    assertThat(winner(after)).isEqualTo(rested);
    assertThat(csv(cup)).contains("\n1," + rested + ",3,1,0,0,1,in,");
  }

  @Test
  void aPauseInRoundOneAndThenAFinishKeepThePoints() {
    Cup cup = started("", "Ada", "Bob");
    TestTable table = cup.live(1).get(0);
    cup.order("pause");
    Cup.firstWins(table);
    JsonNode shown = cup.order("finish").get();
    assertThat(Cup.standings(shown)).containsExactly("Ada 1 1-0-0", "Bob 0 0-0-1");
    assertThat(winner(shown)).isEqualTo("Ada");
  }

  @Test
  void aByeAndAWalkoverInARoundThatIsNeverPlayedCountForNothing() {
    Cup cup = started("", "Ada", "Bob", "Cy", "Di", "Eve");
    JsonNode shown = cup.order("finish").get();
    assertThat(shown.path("round").asInt()).isZero();
    assertThat(shown.path("standings").findValuesAsText("byes")).containsOnly("0");
    assertThat(winner(shown)).isNull();

    cup = started("'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di");
    remove(cup, "Di");
    playRound(cup, 1);
    assertThat(cup.get().at("/early_finish/walkovers").asInt()).isOne();
    assertThat(Cup.standings(cup.order("finish").get())).contains("Di 0 0-0-1");
  }

  @Test
  void itStopsAfterTheRoundEvenAcrossARestartUnlessThatIsTakenBack() {
    Cup cup = started("'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di").order("stop-after-round");
    cup.post("stop-after-round", cup.organiser(), "{'stop': false}").expect(204);
    playRound(cup, 1);
    cup.order("stop-after-round").order("pause").order("start");
    server.restart(Duration.ZERO);
    assertThat(cup.get().path("stops_after_round").asBoolean()).isTrue();
    assertThat(Cup.matches(cup.playOut(Cup::firstWins))).hasSize(4);
  }

  @Test
  void aPausedOneWhoseRoundIsCompleteStopsAtOnce() {
    Cup cup = started("'games_per_pairing': 1", "Ada", "Bob", "Cy");
    TestTable table = cup.live(1).get(0);
    cup.order("pause");
    Cup.firstWins(table);
    assertThat(cup.order("stop-after-round").get().path("state").asText()).isEqualTo("finished");
  }

  @Test
  void anAbortedMatchAndOneInWhichBothTimeOutScoreNothing() {
    Cup cup = started("'game': 'battleship'", "Ada", "Bob");
    cup.live(1).get(0).abort().join();
    JsonNode shown = cup.playOut(table -> server.advance(Duration.ofSeconds(30)));
    assertThat(Cup.matches(shown))
        .map(match -> match.path("reason").asText())
        .containsExactly("aborted", "timeout");
    assertThat(shown.at("/pairings/0/points").toString()).isEqualTo("[0,0]");
    assertThat(Cup.standings(shown)).containsExactly("Ada 0 0-0-0", "Bob 0 0-0-0");
    assertThat(winner(shown)).isNull();
  }

  @Test
  void aTieForFirstPlaceAndACancellationHaveNoWinner() {
    assertThat(winner(started("", "Ada", "Bob").playOut(Cup::firstWins))).isNull();
    Cup cup = started("", "Ada", "Bob");
    Cup.firstWins(cup.live(1).get(0));
    JsonNode shown = cup.order("cancel").get();
    assertThat(Cup.standings(shown)).containsExactly("Ada 1 1-0-0", "Bob 0 0-0-1");
    assertThat(winner(shown)).isNull();
  }

  @Test
  void aKnockoutThatIsFinishedInItsFinalHasNoWinner() {
    Cup cup = started("'format': 'knockout'", "Ada", "Bob");
    Cup.firstWins(cup.live(1).get(0));
    assertThat(winner(cup.order("finish").get())).isNull();
  }

  @Test
  void norHasOneBetweenTwoWhoNeverCame() {
    assertThat(
            winner(
                started("'format': 'knockout'", "Ada", "Bob")
                    .playOut(table -> server.advance(Duration.ofSeconds(30)))))
        .isNull();
  }

  /** Pauses it with no match running, so that entrants can be removed before any forfeits. */
  private static Cup pausedAfterOneMatchEach(Cup cup, int boards) {
    List<TestTable> tables = cup.live(boards);
    cup.order("pause");
    tables.forEach(Cup::firstWins);
    return cup;
  }

  @Test
  void withBothFinalistsRemovedNobodyWinsAndNoLotIsDrawn() {
    Cup cup =
        pausedAfterOneMatchEach(
            started("'format': 'knockout', 'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di"), 2);
    remove(cup, "Ada");
    remove(cup, "Bob");
    JsonNode shown = cup.order("start").finished();
    assertThat(shown.at("/pairings/2/players").toString()).contains("Ada", "Bob");
    assertThat(shown.path("pairings").findValuesAsText("by_lot")).containsOnly("false");
    assertThat(winner(shown)).isNull();
    assertThat(csv(cup)).contains(",Ada,1,1,0,0,0,removed,");
  }

  @Test
  void whoeverIsLeftWithoutAnOpponentInAKnockoutHasABye() {
    Cup cup =
        started(
            "'format': 'knockout', 'games_per_pairing': 1", "A", "B", "C", "D", "E", "F", "G", "H");
    pausedAfterOneMatchEach(cup, 4);
    remove(cup, "A");
    remove(cup, "D");
    JsonNode shown = cup.order("start").playOut(Cup::firstWins);
    assertThat(shown.at("/pairings/6/bye").asBoolean()).isTrue();
    assertThat(winner(shown)).isEqualTo("B");
  }

  @ParameterizedTest
  @CsvSource({"leave, Ada", "remove,"})
  void theLeaderStillWinsAfterLeavingButNotAfterBeingRemoved(String verb, String winner) {
    Cup cup = Cup.create(server, "'games_per_pairing': 1");
    String ada = cup.guest("Ada");
    cup.guest("Bob");
    pausedAfterOneMatchEach(cup.order("start"), 1);
    cup.post(verb, verb.equals("leave") ? ada : cup.organiser(), "{'player': 'Ada'}").expect(204);
    JsonNode shown = cup.order("start").finished();
    assertThat(Cup.standings(shown)).startsWith("Ada 1 1-0-0");
    assertThat(winner(shown)).isEqualTo(winner);
  }

  @Test
  void aRevokedEntrantIsRemovedAndHoldsNobodyUp() {
    Accounts.Issued bot = Cup.bot(server, "tic-tac-toe");
    Cup cup = Cup.create(server, "").enter(bot);
    cup.guest("Ada");
    cup.order("start").live(1);
    server.services().accounts().revoke(bot.account().id()).join();
    JsonNode shown = cup.finished();
    assertThat(winner(shown)).isEqualTo("Ada");
    assertThat(shown.at("/standings/1/status").asText()).isEqualTo("removed");
  }

  @Test
  void telnetNamesTheWinnerOrSaysThatThereIsNone() {
    Cup won = started("", "Ada", "Bob");
    remove(won, "Bob");
    won.finished();
    Cup drawn = started("", "Cy", "Di").order("finish");
    try (LineClient client = LineClient.telnet(server.telnetPort()).hello("text").login("Reader")) {
      assertThat(winner(client.ok("tournament.standings {'id': '" + won.id() + "'}")))
          .isEqualTo("Ada");
      client.ok("tournament.standings {'id': '" + drawn.id() + "'}");
      client.ok("tournament.list");
      assertThat(client.transcript())
          .containsSubsequence(
              "#   2.      0  Bob (removed)", "# Ada wins.", "# It has no winner.");
    }
  }

  @Test
  void aFinishedKnockoutStillSaysWhoWasKnockedOut() {
    Cup cup = Cup.create(server, "'format': 'knockout', 'games_per_pairing': 1");
    List.of("Ada", "Bob", "Cy").forEach(cup::guest);
    assertThat(
            cup.order("start").playOut(Cup::firstWins).path("standings").findValuesAsText("status"))
        .containsExactly("in", "out", "out");
  }
}
