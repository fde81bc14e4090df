package parlor.door.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.account.Accounts;
import parlor.base.HiddenNames;
import parlor.match.Ids;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.TimeControl;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

/** Finding finished matches, and what is said of those that are gone. */
class HistoryTest {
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

  private static Plan plan(String game, Player one, Player other) {
    return Plan.of(game, List.of(one, other), TimeControl.NONE);
  }

  private static Plan plan(String name) {
    return plan("connect4", Player.guest(name), Player.guest("Xu"));
  }

  private String played(Plan plan) {
    TestTable table = Play.open(server, plan);
    table.abort().join();
    return Ids.match(Play.match(table).id());
  }

  private List<String> found(String parameters, String name) {
    String query = parameters + "=" + URLEncoder.encode(name, UTF_8);
    return server.http().get("/api/matches?" + query).expect(200).findValuesAsText("id");
  }

  /** Names are indexed 256 at a time, and a search must be the same before and after. */
  private void playOthers(int matches) {
    IntStream.range(0, matches)
        .forEach(unused -> played(plan("connect4", Player.guest("Wim"), Player.guest("Zoe"))));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 128})
  void aNameIsFoundByItsWordsAsPeopleTypeThem(int later) {
    Map<String, String> ids = new HashMap<>();
    Map.ofEntries(
            Map.entry("Ada Lovelace", "lovelace|LOVE| lovelace,  ada|Ada L|ａｄａ"),
            Map.entry("Émile", "emile|E\u0301mile|ÉMILE"),
            Map.entry("Søren Ærø", "soren|søren|aero"),
            Map.entry("Łukasz", "lukasz"),
            Map.entry("Straße", "strasse|STRAẞE|straß"),
            Map.entry("Işık İnönü", "isik|inonu|IŞIK"),
            Map.entry("Nguyễn Đức", "nguyen duc"),
            Map.entry("Jean-Luc O’Brien", "luc|jeanluc|obrien|o'brien|brien"),
            Map.entry("Οδυσσέας", "οδυσσεας|ΟΔΥΣ"),
            Map.entry("Пётр Ильич", "петр|ИЛЬИЧ"),
            Map.entry("山田太郎", "山田|太郎"),
            Map.entry("김민준", "민준"),
            Map.entry("مُحَمَّد علي", "محمد"),
            Map.entry("राम शर्मा", "शर्मा"),
            Map.entry("deep_blue.v2", "blue|v2"),
            Map.entry("...", "..."))
        .forEach((name, typed) -> ids.put(typed + "|" + name, played(plan(name))));
    playOthers(later);
    ids.forEach(
        (typed, id) ->
            assertThat(typed.split("\\|"))
                .allSatisfy(
                    text -> assertThat(found("search", text)).as(text).containsExactly(id)));
    assertThat(
            List.of(
                "velace",
                "ada emile",
                "\"",
                "*",
                "ada OR emile",
                "#2",
                " ",
                "\0",
                "words:ada",
                "a ".repeat(900) + "q"))
        .allSatisfy(text -> assertThat(found("search", text)).as(text).isEmpty());
    assertThat(found("player", "lovelace")).isEmpty();
    server.http().get("/api/matches?player=a&search=a").expect(400);
  }

  @Test
  void aMatchThatEndsLongAfterLaterOnesKeepsItsPlaceAmongThem() {
    String first = played(plan("Ada"));
    TestTable slow = Play.open(server, plan("Ada"));
    String third = played(plan("Ada"));
    playOthers(128);
    slow.abort().join();
    String fourth = played(plan("Ada"));
    assertThat(found("search", "ada"))
        .containsExactly(fourth, third, Ids.match(Play.match(slow).id()), first);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 128})
  void aSearchHasPagesAndGamesAndTakesANameAsATableShowsIt(int later) {
    Player house = Player.house("greedy");
    String first = played(plan("connect4", house, house));
    String second = played(plan("tic-tac-toe", house, house));
    String third = played(plan("connect4", house, house));
    playOthers(later);
    for (String parameter : List.of("search", "player")) {
      assertThat(found(parameter, "house/greedy#2")).containsExactly(third, second, first);
      assertThat(found("limit=2&" + parameter, "house/greedy")).containsExactly(third, second);
      assertThat(found("game=connect4&before=" + third + "&" + parameter, "house/greedy"))
          .containsExactly(first);
      assertThat(found("game=%22&before=999999999999999999&" + parameter, "house/greedy"))
          .isEmpty();
    }
    assertThat(found("before=999999999999999999&search", "greedy")).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 128})
  void noWordFindsAHiddenNameADeletedAccountOrAPrivateMatch(int later) {
    String guests = played(plan("Ada Byron"));
    Accounts.Issued ada = server.signUp("Ada Byron");
    String accounts = played(plan("connect4", ada.account().player(), Player.guest("Xu")));
    String rude = played(plan("Rude Byron"));
    played(plan("Secret Byron").asPrivate());
    playOthers(later);
    assertThat(found("search", "byron")).containsExactly(rude, accounts, guests);
    assertThat(found("player", "Ada Byron")).containsExactly(accounts);

    HiddenNames hidden = server.services().accounts().hiddenNames();
    hidden.hide("rude byron").join();
    assertThat(found("limit=1&search", "byron")).containsExactly(accounts);
    assertThat(found("search", "Rude Byron")).isEmpty();
    assertThat(found("player", "Rude Byron#2")).isEmpty();
    assertThat(found("search", hidden.shown("Rude Byron#2"))).containsExactly(rude);

    server.services().store().forgetHistory(List.of(ada.account().player())).join();
    assertThat(found("search", "byron")).containsExactly(guests);
    assertThat(found("search", "xu")).containsExactly(rude, accounts, guests);
  }

  @Test
  void aDeletedMatchIsCalledSoUnlessItWasPrivate() {
    String open = played(plan("Ada"));
    String secret = played(plan("Ada").asPrivate());
    String neverWas = server.http().get("/api/matches/m99").text();
    assertThat(server.http().get("/api/matches/" + secret).text()).isEqualTo(neverWas);

    server.restart(Duration.ofHours(2), "store.keep=1h");
    server.advance(Duration.ofMinutes(1));
    await().until(() -> found("search", "ada").isEmpty());
    assertThat(server.http().get("/api/matches/" + open).expect(404).path("message").asText())
        .startsWith("This match was deleted");
    assertThat(server.http().get("/api/tables/t1").expect(404).path("message").asText())
        .endsWith("its matches have been deleted.");
    assertThat(server.http().get("/api/tables/t2").text()).isEqualTo(neverWas);
    assertThat(server.http().get("/api/matches/" + secret).text()).isEqualTo(neverWas);
  }
}
