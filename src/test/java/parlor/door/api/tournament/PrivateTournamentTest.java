package parlor.door.api.tournament;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.account.Account;
import parlor.cli.Ran;
import parlor.store.sqlite.DataFolder;
import parlor.testing.Cup;
import parlor.testing.Database;
import parlor.testing.LineClient;
import parlor.testing.Sse;
import parlor.testing.TestServer;
import parlor.testing.Transport;

/** Who finds, joins and reads a tournament that is by invitation or for a group. */
class PrivateTournamentTest extends TournamentRig {
  private static final String CSV = "/standings.csv";

  private static String withCode(Cup cup) {
    return "{'code': '" + cup.code() + "'}";
  }

  private void assertListingOnly(String path, String token) {
    assertThat(get(path, token).expect(200).fieldNames())
        .toIterable()
        .contains("name", "private")
        .doesNotContain("standings", "pairings", "winner", "early_finish", "code");
  }

  @Test
  void resultsOpenOnlyToThoseWhoTakePartAlsoAfterTheEnd() {
    Cup cup = Cup.create(server, "'invite_only': true, 'house': ['house/random', 'house/random']");
    String owner = server.signUp("Owner").token();
    String bot = bot(owner, "rook");
    String leaver = server.signUp("Leaver").token();
    String early = server.signUp("Early").token();
    String stranger = server.signUp("Stranger").token();
    List.of(bot, leaver, early)
        .forEach(token -> cup.post("join", token, withCode(cup)).expect(204));
    String guest =
        cup.post("join", null, "{'name': 'Ada', 'code': '" + cup.code() + "'}")
            .expect(200)
            .path("token")
            .asText();
    cup.post("remove", cup.organiser(), player("Early")).expect(204);
    cup.order("start").post("leave", leaver, null).expect(204);
    String projector = projectorToken(seen(cup, cup.organiser()));
    String otherProjector = projectorToken(seen(Cup.create(server, ""), server.operatorToken()));
    for (boolean over : List.of(false, true)) {
      if (over) {
        cup.order("finish");
        server.restart(Duration.ZERO);
      }
      for (String reader :
          List.of(owner, bot, leaver, guest, projector, cup.organiser(), server.operatorToken())) {
        assertThat(players(seen(cup, reader).path("standings"))).contains("Ada");
        assertThat(get(cup.path() + CSV, reader).text()).contains("Ada");
      }
      for (String path :
          List.of(
              cup.path(),
              cup.path() + CSV,
              cup.path() + CSV + "?code=" + cup.code(),
              cup.path() + "?code=wrong")) {
        refused(get(path, null), 401, "projector link");
        refused(get(path, otherProjector), 401, "private");
        refused(get(path, cup.id() + ".00"), 401, "private");
        refused(get(path, stranger), 403, "private");
      }
      assertListingOnly(cup.path() + "?code=" + cup.code(), null);
      assertListingOnly(cup.path(), early);
      get(cup.path() + CSV, early).expect(403);
    }
  }

  @Test
  void aGroupsTournamentIsForItsMembersAtEveryDoor() {
    String teacher = server.member("Teacher", "organiser", "").token();
    String ada = server.member("Ada", "player", "Class 7b").token();
    String eve = server.member("Eve", "player", "8a").token();
    refused(
        server.http().post("/api/tournaments", ada, Cup.body("'group': 'Class 7b'")),
        403,
        "organiser role");
    refused(
        server.http().post("/api/tournaments", teacher, Cup.body("'group': 'Class 7c'")),
        400,
        "Did you mean \"Class 7b\"?");
    Cup cup = cup(teacher, "'group': 'CLASS 7B'");
    assertThat(get("/api/tournaments", ada).json().findValuesAsText("group"))
        .containsExactly("Class 7b");
    assertThat(get("/api/tournaments", eve).json()).isEmpty();
    assertThat(get("/api/tournaments", null).json()).isEmpty();
    assertListingOnly(cup.path(), ada);
    refused(get(cup.path(), eve), 403, "member of its group");
    refused(cup.post("join", eve, withCode(cup)), 403, "one group");
    refused(cup.post("join", bot(eve, "eves"), null), 403, "one group");
    refused(cup.post("join", null, "{'name': 'Guest'}"), 403, "ask the organiser");
    cup.post("join", bot(ada, "adas"), null).expect(204);
    String about = " {'id': '" + cup.id() + "'}";
    try (LineClient outsider = Transport.TELNET.connect(server).hello().loginToAccount(eve);
        LineClient member = Transport.TELNET.connect(server).hello().loginToAccount(ada)) {
      assertThat(outsider.ok("tournament.list").path("tournaments")).isEmpty();
      outsider.refused("AUTH_FAILED", "tournament.join" + about);
      assertThat(outsider.refused("AUTH_FAILED", "tournament.standings" + about))
          .contains("private");
      assertThat(member.ok("tournament.list").findValuesAsText("id")).containsExactly(cup.id());
      member.ok("tournament.join" + about);
      assertThat(players(member.ok("tournament.standings" + about)))
          .containsExactly("club/adas", "Ada");
    }
  }

  @Test
  void onAServerForMembersAProjectorReadsItsTournamentAndTheBoards() {
    String teacher = server.member("Teacher", "organiser", "").token();
    String ada = server.member("Ada", "player", "").token();
    server.restart(Duration.ZERO, "members.only=true");
    refused(server.http().post("/api/tournaments", ada, Cup.body("")), 403, "organiser role");
    Cup other = cup(teacher, "");
    Cup cup = cup(teacher, "'invite_only': true, 'house': ['house/random']");
    cup.post("join", ada, withCode(cup)).expect(204);
    String table = "t" + cup.order("start").live(1).get(0).id();
    String projector = projectorToken(seen(cup, teacher));
    JsonNode shown = get(cup.path() + "?token=" + projector, null).expect(200);
    assertThat(shown.fieldNames())
        .toIterable()
        .contains("code", "join_url", "standings")
        .doesNotContain("projector_url", "requests", "organising");
    assertThat(get(cup.path() + "/join.svg", projector).status()).isEqualTo(200);
    get("/api/tables/" + table, projector).expect(200);
    try (Sse stream = Sse.open(server.httpPort(), projector)) {
      stream.subscribe(table, "focus", projector).expect(204);
      stream.await("snapshot");
    }
    for (String path :
        List.of(
            other.path(),
            "/api/tournaments",
            "/api/matches",
            "/api/ratings/connect4",
            "/api/groups",
            "/api/join/" + cup.code())) {
      get(path, projector).expect(401);
    }
    get("/api/tables", cup.id() + ".00").expect(401);
    get("/api/tournaments/none", "none.00").expect(401);
    cup.post("finish", projector, null).expect(401);
    cup.order("finish");
    assertThat(get(cup.path() + CSV, projector).text()).contains("Ada");
    get("/api/tables", projector).expect(401);
  }

  @Test
  void aCodeIsTypedInAnyWayAndGuessingIsSlow() {
    String member = server.member("Ada", "player", "").token();
    Cup cup = Cup.create(server, "'invite_only': true");
    assertThat(cup.code()).matches("[0-9A-Z]{4}-[0-9A-Z]{4}");
    String path = "/api/join/" + cup.code();
    for (String typed :
        List.of(path.replace("-", "").toLowerCase(Locale.ROOT), path.replace("-", "%20"))) {
      assertThat(get(typed, null).expect(200).path("id").asText()).isEqualTo(cup.id());
    }
    for (int miss = 0; miss < 60; miss++) {
      get("/api/join/NONE" + miss, null).expect(404);
    }
    refused(get(path, null), 429, "wrong join codes");
    get(path, cup.organiser()).expect(429);
    get(path, member).expect(200);
    server.advance(Duration.ofSeconds(1));
    get(path, null).expect(200);
    cup.order("cancel");
    get(path, null).expect(404);
  }

  @Test
  void aBotOfADeletedOnesNameInheritsNothingAndItsOwnerLosesNothing() {
    String owner = server.signUp("Owner").token();
    String old = bot(owner, "rook");
    Cup organised = cup(old, "'invite_only': true").order("cancel");
    Cup entered =
        Cup.create(
            server, "'invite_only': true, 'format': 'round-robin', 'house': ['house/random']");
    try (LineClient line = Transport.TELNET.connect(server).hello().loginToAccount(old)) {
      line.ok("tournament.join {'id': '" + entered.id() + "', 'code': '" + entered.code() + "'}");
    }
    entered.post("join", null, "{'name': 'Ada', 'code': '" + entered.code() + "'}").expect(200);
    entered.order("start").order("pause");
    assertThat(get("/api/me", old).json().path("tournaments")).hasSize(2);
    delete(old);
    String heirsOwner = server.signUp("Other").token();
    String heir = bot(heirsOwner, "rook");
    for (String token : List.of(heir, heirsOwner)) {
      get(organised.path(), token).expect(403);
      get(entered.path(), token).expect(403);
      assertThat(get("/api/me", token).json().path("tournaments")).isEmpty();
      assertThat(get("/api/tournaments?mine=true", token).json()).isEmpty();
    }
    refused(entered.post("ask", heir, null), 409, "deleted or revoked");
    refused(
        entered.post("admit", entered.organiser(), player("club/rook")), 409, "deleted or revoked");
    assertThat(seen(entered, owner).path("your_bots").toString())
        .isEqualTo("[{\"player\":\"club/rook\",\"status\":\"removed\"}]");
    try (LineClient line = Transport.TELNET.connect(server).hello().loginToAccount(heir)) {
      entered.order("finish");
      assertThat(line.drain()).map(LineClient.Evt::name).doesNotContain("tournament.finished");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"v1", "v2"})
  void anOlderTournamentGetsAProjectorLinkAndIsItsAccountsOwn(String format, @TempDir Path data)
      throws IOException {
    Files.copy(
        DataFolder.databaseIn(Path.of("src/test/resources/parlor/store/fixtures", format)),
        DataFolder.databaseIn(data));
    Database.Kind.ofThisRun()
        .urlFor(data)
        .ifPresent(url -> Ran.parlor("migrate", "--data", data, "--to", url).said());
    server.close();
    server = new TestServer(data);
    String id = get("/api/tournaments", null).json().at("/0/id").asText();
    Cup cup = new Cup(server, server.operatorToken(), id, null);
    JsonNode shown = seen(cup, cup.organiser());
    assertThat(shown.path("code").asText()).matches("[0-9a-f]{10}");
    get("/api/join/" + shown.path("code").asText().toUpperCase(Locale.ROOT), null).expect(200);
    server.restart(Duration.ZERO);
    assertThat(seen(cup, projectorToken(shown)).has("join_url")).isTrue();
    assertThat(Database.contents(data))
        .contains("projectorKey")
        .doesNotContain(projectorToken(shown).substring(id.length() + 1));
    List<String> entrants = players(shown.path("standings"));
    for (Account account : server.services().accounts().all().toList()) {
      JsonNode own =
          get("/api/me", server.services().accounts().reissue(account.id()).join().token())
              .json()
              .path("tournaments");
      assertThat(own.at("/0/entered").asBoolean())
          .as(account.name())
          .isEqualTo(entrants.contains(account.name()));
      assertThat(own.at("/0/organising").asBoolean())
          .as(account.name())
          .isEqualTo(shown.at("/organisers/0").asText().equals(account.name()));
    }
  }
}
