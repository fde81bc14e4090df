package parlor.tournament.service;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Json;
import parlor.match.Match;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Filters;
import parlor.testing.Needs;
import parlor.testing.OwnServerCase;
import parlor.testing.Play;
import parlor.testing.TestTable;
import parlor.testing.Transport;
import parlor.testing.Typist;
import parlor.testing.Uploads;

/** Tournaments of three or more seats on real tables. */
class LargerTablesPlayTest extends OwnServerCase {
  private static final String ONE_TABLE = "'format': 'swiss', 'rounds': 1, ";

  private Cup cup(String fields, String... guests) {
    Cup cup = Cup.create(server, "'game': 'liars-dice', " + fields);
    Stream.of(guests).forEach(cup::guest);
    return cup;
  }

  private static String house(int count) {
    return "'house': " + Json.tree(Collections.nCopies(count, "house/random"));
  }

  private static void remove(Cup cup, String name) {
    cup.post("remove", cup.organiser(), "{'player': '" + name + "'}").expect(204);
  }

  @Test
  void seatsDefaultToTheGamesLeastAndAreRefusedOutsideItsRange() {
    Cup cup = cup("'format': 'swiss'", "Ada", "Bob");
    assertThat(cup.get().path("seats").asInt()).isEqualTo(3);
    assertThat(cup.get().path("games_per_pairing").asInt()).isEqualTo(3);
    assertThat(cup.post("start", cup.organiser(), null).expect(409).toString())
        .contains("with 3 seats needs at least 3 entrants to start, and this one has 2");
    assertThat(refusal("'game': 'liars-dice', 'seats': 2")).contains("has 3 to 9 seats, not 2");
    assertThat(refusal("'seats': 4")).contains("has 2 seats, not 4");
    assertThat(refusal("'game': 'liars-dice', 'seats': 9, 'games_per_pairing': 99, " + house(200)))
        .contains("a tournament with 9 seats has at most 22222");
    assertThat(refusal("'seats': 'four'")).contains("seats");
  }

  private String refusal(String fields) {
    return server
        .http()
        .post("/api/tournaments", Cup.person(server).token(), Cup.body(fields))
        .expect(400)
        .toString();
  }

  @ParameterizedTest
  @ValueSource(strings = {"round-robin", "swiss", "knockout"})
  void houseBotsPlayItOutAndItsPointsAreThoseOfTheRecords(String format) {
    Cup cup =
        cup("'format': '%s', 'seats': 4, 'games_per_pairing': 1, %s".formatted(format, house(8)));
    JsonNode shown = cup.order("start").finished();
    for (JsonNode match : Cup.matches(shown)) {
      assertThat(match.path("seats")).hasSize(4);
      assertThat(
              server
                  .http()
                  .get("/api/matches/" + match.path("id").asText())
                  .json()
                  .findValue("ranks"))
          .isEqualTo(match.path("ranks"));
    }
    List<String> sheet = server.http().get(cup.path() + "/standings.csv").text().lines().toList();
    for (JsonNode row : shown.path("standings")) {
      int points = 0;
      for (JsonNode match : Cup.matches(shown)) {
        int seat = match.path("seats").valueStream().toList().indexOf(row.path("player"));
        points += seat < 0 ? 0 : 4 - match.path("ranks").path(seat).asInt();
      }
      assertThat(sheet.get(row.path("rank").asInt()))
          .startsWith(row.path("rank") + "," + row.path("player").asText() + "," + points + ",");
    }
    server.restart(Duration.ZERO);
    assertThat(cup.get()).isEqualTo(shown);
  }

  @Test
  void theOthersPlayOnAfterALeaverAndThenWithoutThemAcrossARestart() {
    Cup cup = cup(ONE_TABLE + "'seats': 4, 'games_per_pairing': 3");
    String ada = cup.guest("Ada");
    Stream.of("Bob", "Cy", "Di").forEach(cup::guest);
    TestTable first = cup.order("start").live(1).get(0);
    cup.post("leave", ada, null).expect(204);
    assertThat(Play.until(first, match -> match.out().size() == 1).isOver()).isFalse();
    assertThat(server.http().get(cup.path(), ada).json().at("/you/match").isNull()).isTrue();
    Cup.placeInOrder(first, "Bob", "Cy", "Di");

    assertThat(Play.match(cup.live(1).get(0)).names()).containsExactlyInAnyOrder("Bob", "Cy", "Di");
    server.restart(Duration.ZERO);
    // She is back for the match after this one, which keeps its three seats.
    cup.post("admit", cup.organiser(), "{'player': 'Ada'}").expect(204);
    assertThat(server.http().get(cup.path(), ada).json().at("/you/match").isNull()).isTrue();
    Cup.placeInOrder(cup.live(1).get(0), "Di", "Bob", "Cy");
    Cup.placeInOrder(cup.live(1).get(0), "Ada", "Bob", "Cy", "Di");
    JsonNode shown = cup.finished();
    assertThat(Cup.standings(shown))
        .containsExactly("Bob 7 1-0-2", "Di 4 1-0-2", "Cy 4 0-0-3", "Ada 3 1-0-2");
    assertThat(Cup.matches(shown))
        .map(match -> match.path("seats").size())
        .containsExactly(4, 3, 4);
  }

  @Test
  void whoeverLeadsButLeavesInTheirLastMatchIsNotTheWinner() {
    Cup cup = cup("'games_per_pairing': 4");
    String ada = cup.guest("Ada");
    Stream.of("Bob", "Cy").forEach(cup::guest);
    cup.order("start");
    for (int match = 0; match < 3; match++) {
      Cup.placeInOrder(cup.live(1).get(0), "Ada", "Bob", "Cy");
    }
    TestTable last = cup.live(1).get(0);
    cup.post("leave", ada, null).expect(204);
    Play.until(last, match -> match.out().size() == 1);
    while (!Play.match(last).isOver()) {
      Play.anyMove(last);
    }
    JsonNode shown = cup.finished();
    assertThat(Cup.standings(shown)).startsWith("Ada 6 3-0-1");
    assertThat(shown.path("winner").isNull()).isTrue();
  }

  @Test
  void tooFewForTheGameGetWalkovers() {
    Cup cup = cup(ONE_TABLE + "'games_per_pairing': 2", "Ada", "Bob", "Cy").order("start");
    TestTable table = cup.live(1).get(0);
    remove(cup, "Cy");
    Play.until(table, match -> match.out().size() == 1);
    Cup.placeInOrder(table, "Bob", "Ada");
    JsonNode shown = cup.finished();
    assertThat(Cup.standings(shown))
        .containsExactly("Bob 3.5 1-1-0", "Ada 2.5 0-1-1", "Cy 0 0-0-2");
    assertThat(Cup.matches(shown).get(1).path("state").asText()).isEqualTo("walkover");
  }

  @Test
  void whoeverIsOutIsCalledBackToAFinalThatLacksAPlayer() {
    Cup cup = cup("'format': 'knockout', 'games_per_pairing': 1", "Ada", "Bob", "Cy", "Di");
    TestTable first = cup.order("start").live(1).get(0);
    remove(cup, "Ada");
    Cup.placeInOrder(first, "Bob", "Cy", "Di");
    cup.until(shown -> shown.path("round").asInt() == 2);
    server.restart(Duration.ZERO);
    Cup.placeInOrder(cup.live(1).get(0), "Di", "Cy", "Bob");
    JsonNode shown = cup.finished();
    assertThat(shown.path("winner").asText()).isEqualTo("Di");
    assertThat(Cup.standings(shown))
        .containsExactly("Di 2 1-0-1", "Cy 2 0-0-2", "Bob 2 1-0-1", "Ada 0 0-0-0");
  }

  @Test
  void aRoundRobinTakesRoundsAndAKnockoutDoesNot() {
    assertThat(cup("'rounds': 6", "A", "B", "C").order("start").get().path("rounds").asInt())
        .isEqualTo(6);
    assertThat(refusal("'game': 'liars-dice', 'format': 'knockout', 'rounds': 6"))
        .contains("the entrants decide those of this knockout");
  }

  @Test
  void aRatedTablePassesOverItsGuest() {
    var ada = server.signUp("Ada");
    var bob = server.signUp("Bob");
    Cup cup = cup(ONE_TABLE + "'games_per_pairing': 1, 'rated': true", "Guest").enter(ada, bob);
    TestTable table = cup.order("start").live(1).get(0);
    Play.everyoneActs(table);
    Cup.placeInOrder(table, "Guest", "Bob", "Ada");
    assertThat(cup.finished().path("winner").asText()).isEqualTo("Guest");
    assertThat(server.http().get("/api/ratings/liars-dice").expect(200))
        .map(row -> row.path("player").asText() + " " + Math.round(row.path("rating").asDouble()))
        .containsExactly("Bob 1662", "Ada 1338");
  }

  @Test
  void anAbsenteeScoresNothingThoughTheyOutlastAnother() {
    Cup cup =
        cup(ONE_TABLE + "'seats': 4, 'games_per_pairing': 1, " + house(2), "Ada", "Bob")
            .order("start");
    TestTable table = cup.live(1).get(0);
    for (int absentee = 0; absentee < 2; absentee++) {
      int out = absentee;
      Play.until(table, match -> match.out().size() == out && waitsForAGuest(match));
      server.advance(Duration.ofSeconds(30));
    }
    JsonNode rows = cup.finished().path("standings");
    assertThat(rows.findValuesAsText("points")).containsExactly("3", "2", "0", "0");
    assertThat(rows.findValuesAsText("absent")).containsExactly("false", "false", "true", "true");
    assertThat(rows.findValuesAsText("timeouts")).containsExactly("0", "0", "1", "1");
  }

  private static boolean waitsForAGuest(Match match) {
    return match.questions().stream().anyMatch(ask -> !match.seats().get(ask.seat()).isHouse());
  }

  @Test
  void whoeverIsOutOfAMatchThatGoesOnIsFreeForAnotherTournament() {
    var ada = Cup.person(server);
    Cup dice = cup("'games_per_pairing': 1", "Bob", "Cy").enter(ada).order("start");
    TestTable table = dice.live(1).get(0);
    Cup other = Cup.create(server, "").enter(ada, Cup.person(server)).order("start");
    assertThat(Cup.matches(other.get())).isEmpty();
    Match match = Play.match(table);
    table.forfeit(match.id(), match.names().indexOf(ada.account().name())).join();
    server.advance(Duration.ofSeconds(1));
    assertThat(other.live(1)).hasSize(1);
    assertThat(dice.live(1)).hasSize(1);
  }

  @Test
  void aLatecomersDrawOutlastsARestartAndAnEarlyFinishKeepsWhatWasPlayed() {
    Cup cup = cup("'games_per_pairing': 1", "A", "B", "C").order("start");
    cup.post("ask", null, "{'name': 'D'}").expect(200);
    cup.post("admit", cup.organiser(), "{'player': 'D'}").expect(204);
    server.restart(Duration.ZERO);
    assertThat(cup.get().path("rounds").asInt()).isEqualTo(4);
    Cup.placeInOrder(cup.live(1).get(0), "A", "B", "C");
    TestTable second = cup.live(1).get(0);
    assertThat(Play.match(second).names()).contains("D");
    assertThat(cup.get().at("/early_finish/byes").asInt()).isOne();
    assertThat(Cup.standings(cup.order("finish").get()))
        .containsExactly("A 2 1-0-0", "B 1 0-0-1", "C 0 0-0-1", "D 0 0-0-0");
  }

  @Test
  void botsGetItsMatchesOverTheBotApi() {
    Cup cup = cup(ONE_TABLE + "'games_per_pairing': 1, " + house(1));
    BotClient one = BotClient.registered(server.http(), "club", "one", "liars-dice");
    BotClient two = BotClient.registered(server.http(), "club", "two", "liars-dice");
    Stream.of(one, two).forEach(bot -> cup.post("join", bot.token(), null).expect(204));
    cup.order("start").live(1);
    String game = Cup.matches(cup.get()).get(0).path("id").asText();
    assertThat(one.games().toString()).contains(game, "\"contest\":true");
    Random random = new Random(1);
    JsonNode shown =
        cup.playOut(table -> Stream.of(one, two).forEach(bot -> bot.playIfAsked(game, random)));
    assertThat(shown.path("standings").findValuesAsText("points")).containsExactly("2", "1", "0");
  }

  @Test
  void aHostedBotThatCrashesIsLastAndTheOthersPlayOn() {
    Filters.needSandbox();
    server.restart(Duration.ZERO, "hosting.enabled=true", "house.pace=0ms");
    String owner = server.signUp("Ada").token();
    // It tells its trial from the tournament by its opponents' names.
    String source = Filters.source("", "assert 'greedy' not in line");
    Uploads.send(server.http(), owner, "rook.py", source, "game", "liars-dice", "name", "ada/rook")
        .expect(201);
    Cup cup = cup(ONE_TABLE + "'games_per_pairing': 1, 'house': ['house/greedy', 'house/greedy']");
    cup.post("join", owner, "{'bot': 'ada/rook'}").expect(204);
    JsonNode shown = cup.order("start").finished();
    assertThat(Cup.standings(shown)).endsWith("ada/rook 0 0-0-1");
    assertThat(shown.path("standings").findValuesAsText("crashes")).containsExactly("0", "0", "1");
    assertThat(Cup.matches(shown).get(0).path("reason").asText()).isEqualTo("normal");
  }

  @Test
  void aProgramForThreeToFiveIsPlayedInFours() {
    server.restart(
        Duration.ZERO,
        "house.pace=0ms",
        "games.trumps.command=" + Needs.program("python3") + " docs/examples/trumps.py");
    Cup cup = Cup.create(server, "'game': 'trumps', 'seats': 4, 'opening': 2, " + house(4));
    JsonNode shown = cup.order("start").finished();
    assertThat(Cup.matches(shown))
        .hasSize(4)
        .map(match -> match.at("/seats/0").asText())
        .doesNotHaveDuplicates();
    assertThat(
            shown
                .path("standings")
                .valueStream()
                .mapToDouble(row -> row.path("points").asDouble())
                .sum())
        .isEqualTo(4 * 6);
  }

  @Test
  void aPersonOnTelnetIsToldAllOpponentsAndPlaysOnAfterGoingOut() {
    Cup cup = cup(ONE_TABLE + "'games_per_pairing': 2", "Bob", "Cy");
    Typist ada = new Typist(Transport.TELNET.connect(server)).named("Ada");
    ada.says("join " + cup.code(), "You are entered");
    TestTable first = cup.order("start").live(1).get(0);
    assertThat(ada.until("Round 1 of 1: you play")).contains("Bob", " and ", "Cy");
    Cup.placeInOrder(first, "Bob", "Cy", "Ada");
    Cup.placeInOrder(cup.live(1).get(0), "Bob", "Ada", "Cy");
    ada.until("Cup is finished.");
    assertThat(ada.until("Bob wins.")).isNotEmpty();
    ada.hangUp();
  }
}
