package parlor.account;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.Tokens;
import parlor.match.Player;
import parlor.store.sqlite.DataFolder;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Play;
import parlor.testing.Sse;
import parlor.testing.TestServer;
import parlor.testing.TestTable;

class DevicesTest extends WithAccounts {
  @Test
  void signingOutEndsAllThatOneDeviceOpenedAndNothingOfAnothers() {
    String laptop = account("Ada");
    String phone = anotherDevice(laptop);
    HttpSeat ofLaptop = seat(laptop, "{'game': 'tic-tac-toe'}");
    HttpSeat ofPhone = seat(phone, "{'game': 'tic-tac-toe'}");
    List<Sse> ending = List.of(open(phone), open(ofPhone.token()));
    List<Sse> staying = List.of(open(laptop), open(ofLaptop.token()));
    try (LineClient line = telnet().loginToAccount(phone)) {
      post("/api/sign-out", phone, null).expect(204);
      assertThat(line.until("session.error").data().path("reason").asText())
          .isEqualTo("disconnected");
      try (LineClient again = telnet()) {
        again.refused("AUTH_FAILED", "session.reconnect {'session_token': '" + line.token() + "'}");
      }
    }
    await()
        .until(() -> ending.stream().allMatch(stream -> stream.unsubscribe("t0").status() == 404));
    staying.forEach(stream -> stream.subscribe(ofLaptop.table(), "focus", null).expect(204));
    restart();
    http.get("/api/me", phone).expect(401);
    as(ofPhone.token(), ofPhone).get("/pending?seat=0").expect(404);
    as(ofLaptop.token(), ofLaptop).move(4);
    as(laptop, ofPhone).move(4);
  }

  @Test
  void aLineSessionOutlivesAnotherDevice() {
    String laptop = account("Ada");
    String phone = anotherDevice(laptop);
    try (LineClient line = telnet().loginToAccount(laptop)) {
      delete("/api/me/devices/" + me(phone).at("/devices/1/id"), laptop).expect(204);
      http.get("/api/me", phone).expect(401);
      line.ok("lobby.list");
    }
    delete("/api/me/devices/1", laptop).expect(404);
    delete("/api/me/devices/mine", laptop).expect(404);
  }

  @Test
  void oneDeviceTooManyEndsTheOneUnusedTheLongest() {
    String laptop = account("Ada");
    String forgotten = anotherDevice(laptop);
    server.advance(Duration.ofHours(1));
    IntStream.range(1, AccountSecrets.MAX_DEVICES).forEach(count -> anotherDevice(laptop));
    assertThat(me(laptop).path("devices")).hasSize(AccountSecrets.MAX_DEVICES);
    http.get("/api/me", forgotten).expect(401);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDroppedLineCostsAMatchUnlessAnotherDeviceHasTakenItUp(boolean takenUp) {
    String ada = account("Ada");
    String match;
    try (LineClient line = telnet().loginToAccount(ada)) {
      line.ok("lobby.play {'game': 'tic-tac-toe'}");
      match = line.until("game.match_started").match();
    }
    TestTable table = server.tableOf(match);
    await()
        .until(
            () ->
                !server
                    .services()
                    .accounts()
                    .presence()
                    .isConnected(server.services().accounts().byName("Ada").orElseThrow().id()));
    if (takenUp) {
      http.get("/api/tables/" + me(ada).at("/matches/0/table").asText(), ada).expect(200);
    }
    HttpSeat inBrowser = seat(ada, "{'game': 'connect4'}");
    server.settle();
    server.advance(Duration.ofSeconds(61));
    inBrowser.move(3);
    await().until(() -> Play.match(table).isOver() != takenUp);
    assertThat(me(ada).path("matches")).hasSize(takenUp ? 2 : 1);
  }

  @Test
  void anAccountIsShownItsMatchesRatingsAndBots() {
    String ada = account("Ada");
    HttpSeat waiting = seat(ada, FOR_TWO);
    post("/bot/ladder/join", bot(ada, "rook"), "{'game': 'tic-tac-toe'}").expect(200);
    bot(null, "stray");
    JsonNode me = me(anotherDevice(ada));
    assertThat(me.path("name").asText()).isEqualTo("Ada");
    assertThat(me.path("matches").findValuesAsText("table")).containsExactly(waiting.table());
    assertThat(me.path("bots").findValuesAsText("name")).containsExactly("club/rook");
    assertThat(me.at("/bots/0/ratings/0/on_ladder").asBoolean()).isTrue();
    assertThat(me.path("devices").findValuesAsText("current")).containsExactly("false", "true");
  }

  @Test
  void anOwnerRotatesAndAdoptsBotsButUndoesNoRevocation() {
    String ada = account("Ada");
    String ben = account("Ben");
    String rook = bot(null, "rook");
    String adoption = "{'token': '" + rook + "'}";
    post("/api/me/bots", ada, adoption).expect(200);
    post("/api/me/bots", ben, adoption).expect(409);
    post("/api/me/bots", ben, "{'token': '" + ada + "'}").expect(400);
    post("/api/me/bots/club/rook/token", ben, null).expect(404);
    delete("/api/me/bots/club/rook", ben).expect(404);
    restart();
    String rotated = token(post("/api/me/bots/club/rook/token", ada, null).expect(200));
    http.get("/bot/account", rook).expect(401);
    http.get("/bot/account", rotated).expect(200);
    admin("revoke", "{'player': 'Ada'}");
    http.get("/bot/account", rotated).expect(401);
    String back = token(admin("reissue", "{'player': 'Ada'}"));
    post("/api/me/bots/club/rook/token", back, null).expect(403);
    delete("/api/me/bots/club/rook", back).expect(403);
  }

  @Test
  void theTokensOfEarlierFormatsKeepWorking() throws Exception {
    server.close();
    Path old = Files.createDirectory(folder.resolve("old"));
    Path database = DataFolder.databaseIn(old);
    Files.copy(Path.of("src/test/resources/parlor/store/fixtures/v2/parlor.db"), database);
    try (Connection sql = DriverManager.getConnection("jdbc:sqlite:" + database);
        PreparedStatement insert =
            sql.prepareStatement("INSERT INTO documents VALUES ('accounts', ?, ?)")) {
      for (Map.Entry<String, String> row :
          Map.of(
                  "Zo\u00eb",
                  "",
                  "Ben",
                  ",'tokenEpoch':3,'revoked':false",
                  "Eve",
                  ",'tokenEpoch':1,'revoked':true")
              .entrySet()) {
        insert.setString(1, "user:" + row.getKey());
        insert.setBytes(
            2,
            "{'id':'user:%s','name':'%1$s','tokenHash':'%s','lastUsed':5%s}"
                .formatted(row.getKey(), Tokens.hash("t" + row.getKey().charAt(0)), row.getValue())
                .replace('\'', '"')
                .getBytes(UTF_8));
        insert.executeUpdate();
      }
    }
    server = new TestServer(old);
    http = server.http();
    assertThat(me("tZ").path("name").asText()).isEqualTo("Zo\u00eb");
    assertThat(me(anotherDevice("tB")).path("devices").findValuesAsText("id"))
        .containsExactly("3", "4");
    http.get("/api/me", "tE").expect(401);
    Accounts accounts = server.services().accounts();
    assertThat(accounts.byName("Eve").orElseThrow().isRevoked()).isTrue();
    assertThat(
            IntStream.of(2, 3)
                .mapToObj(
                    epoch ->
                        accounts.stillOpens(
                            new Player(
                                "user:Ben", "Ben", Player.Kind.ACCOUNT, "seat", false, epoch, 0))))
        .containsExactly(false, true);
  }
}
