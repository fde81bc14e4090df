package parlor.door.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Json;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.TimeControl;
import parlor.play.Seat;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.Play;
import parlor.testing.TestServer;
import parlor.testing.TestTable;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;
import parlor.tournament.service.TournamentService;

/** What the routes take, refuse and show. */
class TournamentApiTest {
  private static TestServer server;

  @BeforeAll
  static void start(@TempDir Path data) {
    server = new TestServer(data, "house.pace=0ms");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  private static void refused(Http.Answer answer, int status, String cause) {
    assertThat(answer.expect(status).path("message").asText()).contains(cause);
  }

  private static String house(int count) {
    return "'house': " + Collections.nCopies(count, "'house/greedy'");
  }

  @Test
  void aNewTournamentHasTheDefaults() {
    Cup cup = Cup.create(server, "'name': ' Klasse 7b <b>☃</b> می\u200cخواهم ', " + house(2));
    JsonNode shown = cup.get();
    assertThat(cup.id()).matches("[0-9a-f]{20}");
    assertThat(shown.path("name").asText()).isEqualTo("Klasse 7b <b>☃</b> می\u200cخواهم");
    assertThat(
            Stream.of(
                    "game",
                    "format",
                    "state",
                    "round",
                    "games_per_pairing",
                    "turn_limit",
                    "invite_only",
                    "rated")
                .map(field -> shown.path(field).asText()))
        .containsExactly("tic-tac-toe", "round-robin", "open", "0", "2", "30", "false", "false");
    assertThat(Cup.standings(shown))
        .containsExactly("house/greedy 0 0-0-0", "house/greedy#2 0 0-0-0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'format': 'swis'            | Did you mean "swiss"?
      'game': 'conect4'           | Did you mean "connect4"?
      'name': ' '                 | 1 to 80 characters
      'name': 'a\\u001bb'         | no control character
      'name': 'a\\u202eb'         | no control character
      'games_per_pairing': 100    | from 1 to 99
      'turn_limit': 0             | from 1 to 86400
      'rounds': 3                 | is for a Swiss
      'house': ['house/gredy']    | Did you mean "house/greedy"?
      """)
  void aBadSetupIsRefusedWithItsCause(String fields, String cause) {
    refused(
        server.http().post("/api/tournaments", Cup.person(server).token(), Cup.body(fields)),
        400,
        cause);
  }

  @Test
  void aTournamentIsBounded() {
    String token = Cup.person(server).token();
    refused(
        server.http().post("/api/tournaments", token, Cup.body("'name': '" + "x".repeat(81) + "'")),
        400,
        "has 81");
    refused(
        server.http().post("/api/tournaments", token, Cup.body(house(257))),
        400,
        "at most 256 entrants");
    refused(Cup.create(server, house(256)).post("join", token, null), 409, "at most 256 entrants");
    refused(
        Cup.create(server, "'games_per_pairing': 99, " + house(45)).post("join", token, null),
        409,
        "102465 matches");
    for (int made = 0; made < 100; made++) {
      server.http().post("/api/tournaments", token, Cup.body("'invite_only': true")).expect(201);
    }
    refused(
        server.http().post("/api/tournaments", token, Cup.body("")), 429, "Finish or cancel one");
  }

  @Test
  void creatingNeedsAnAccountAndAnUnknownTournamentIsNotFound() {
    refused(server.http().post("/api/tournaments", null, Cup.body("")), 401, "POST /api/accounts");
    refused(server.http().get("/api/tournaments/nothing"), 404, "no tournament");
    refused(
        server.http().post("/api/tournaments/nothing/join", null, "{\"name\": \"Ada\"}"),
        404,
        "no tournament");
  }

  @ParameterizedTest
  @ValueSource(strings = {"start", "pause", "stop-after-round", "finish", "cancel", "remove"})
  void onlyTheOrganiserAndTheOperatorGiveOrders(String verb) throws IOException {
    String admin = Files.readString(server.data().resolve("admin-token")).strip();
    for (boolean asAdmin : List.of(false, true)) {
      Cup cup = Cup.create(server, "");
      String entrant = cup.guest("Ada");
      cup.guest("Bob");
      if (!verb.equals("start")) {
        cup.order("start");
      }
      JsonNode before = cup.get();
      String body = "{'player': 'bob'}";
      cup.post(verb, null, body).expect(401);
      cup.post(verb, "made-up", body).expect(401);
      refused(cup.post(verb, entrant, body), 403, "organiser");
      refused(cup.post(verb, Cup.create(server, "").organiser(), body), 403, "organiser");
      assertThat(cup.get()).isEqualTo(before);
      cup.post(verb, asAdmin ? admin : cup.organiser(), body).expect(204);
      assertThat(cup.get()).isNotEqualTo(before);
    }
  }

  @Test
  void theAdminTokenIsKeptPrivateOrComesFromTheConfig(@TempDir Path data) throws IOException {
    Path file = data.resolve("admin-token");
    try (TestServer own = new TestServer(data)) {
      String made = Files.readString(file).strip();
      assertThat(
              java.nio.file.attribute.PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
      own.restart(Duration.ZERO);
      Cup.create(own, "").post("cancel", made, null).expect(204);
      own.restart(Duration.ZERO, "admin.token=chosen");
      Cup cup = Cup.create(own, "");
      cup.post("cancel", made, null).expect(401);
      cup.post("cancel", "chosen", null).expect(204);
    }
  }

  @Test
  void byInvitationItIsUnlistedAndOnlyTheOrganiserSeesTheCode() {
    Cup open = Cup.create(server, "");
    Cup cup = Cup.create(server, "'invite_only': true, " + house(1));
    refused(cup.post("join", null, "{'name': 'Ada'}"), 403, "needs the \"code\"");
    refused(
        cup.post("join", Cup.person(server).token(), "{'code': 'wrong'}"),
        403,
        "not this tournament's code");
    String token =
        cup.post(
                "join",
                null,
                "{'name': 'Ada', 'code': ' " + cup.code().toUpperCase(Locale.ROOT) + "'}")
            .expect(200)
            .path("token")
            .asText();
    cup.order("start");
    Http http = server.http();
    assertThat(http.get("/api/tournaments").text())
        .contains(open.id())
        .doesNotContain(cup.id(), open.code());
    assertThat(http.get("/api/tournaments?mine=true", cup.organiser()).text())
        .contains(cup.id())
        .doesNotContain(open.id());
    assertThat(http.get(cup.path(), token).text()).contains("Ada").doesNotContain(cup.code());
    refused(http.get(cup.path() + "/join.svg"), 403, "needs the \"code\"");
    refused(http.get(cup.path() + "/join.svg?code=" + open.code()), 403, "not this tournament's");
    assertThat(http.get(cup.path(), cup.organiser()).json().path("join_url").asText())
        .isEqualTo(server.url() + "/tournaments/" + cup.id() + "?code=" + cup.code());
  }

  @Test
  void joiningAndLeavingBeforeTheStart() {
    Cup cup = Cup.create(server, "");
    refused(cup.post("start", cup.organiser(), null), 409, "at least two entrants");
    refused(cup.post("pause", cup.organiser(), null), 409, "has not started");
    String ada = cup.guest("Ada");
    refused(cup.post("start", cup.organiser(), null), 409, "this one has 1");
    refused(cup.post("join", null, "{'name': 'ADA'}"), 409, "Choose another name");
    refused(cup.post("join", null, "{'name': '\u0410da'}"), 409, "looks like it");
    Accounts.Issued person = Cup.person(server);
    refused(
        cup.post("join", null, "{'name': '" + person.account().name() + "'}"),
        409,
        "belongs to an account");
    refused(
        cup.post("join", Cup.bot(server, "connect4").token(), null),
        400,
        "does not play tic-tac-toe, only connect4");
    refused(
        cup.post("remove", cup.organiser(), "{'player': 'Adda'}"), 404, "Did you mean \"Ada\"?");
    cup.enter(person, person);
    assertThat(cup.get().path("entrants").asInt()).isEqualTo(2);

    Cup other = Cup.create(server, "");
    other.post("join", ada, null).expect(401);
    other.post("leave", ada, null).expect(403);
    cup.post("leave", ada, null).expect(204);
    cup.post("leave", person.token(), null).expect(204);
    assertThat(cup.get().path("standings")).isEmpty();

    cup.guest("Ada");
    cup.enter(person).order("start");
    refused(cup.post("join", null, "{'name': 'Late'}"), 409, "has started");
    cup.order("cancel");
    refused(cup.post("start", cup.organiser(), null), 409, "is over");
  }

  @Test
  void anEntrantsTokenFindsTheirMatchAndHoldsTheirSeat() {
    Cup cup = Cup.create(server, "'turn_limit': 7");
    cup.guest("Ada");
    String bob = cup.guest("Bob");
    TestTable table = cup.order("start").live(1).get(0);
    Match match = Play.match(table);
    assertThat(server.http().get(cup.path(), bob).json().path("you").toString())
        .isEqualTo(
            "{\"player\":\"Bob\",\"status\":\"in\",\"match\":{\"id\":\"m%d\",\"table\":\"t%d\",\"seat\":1}}",
            match.id(), table.id());
    assertThat(server.services().play().seatIn(table.snapshot(), Credentials.ofToken(bob)))
        .map(Seat::number)
        .hasValue(1);
    assertThat(match.plan().kind()).isEqualTo(Plan.Kind.TOURNAMENT);
    assertThat(match.plan().isPrivate()).isFalse();
    assertThat(match.plan().clock()).isEqualTo(TimeControl.perMove(Duration.ofSeconds(7)));
  }

  @ParameterizedTest
  @CsvSource({"round-robin, 5, 20", "swiss, 3, 12"})
  void houseBotsPlayItOutAndItLeavesMemory(String format, int rounds, int matches) {
    Cup cup = Cup.create(server, "'format': '" + format + "', " + house(5)).order("start");
    JsonNode shown = cup.finished();
    assertThat(shown.path("round").asInt()).isEqualTo(rounds);
    assertThat(Cup.matches(shown).stream().map(match -> match.path("id").asText()).distinct())
        .hasSize(matches);
    assertThat(
            server
                .http()
                .get(cup.path() + "?round=2")
                .json()
                .path("pairings")
                .findValuesAsText("round"))
        .containsExactly("2", "2", "2");
    assertThat(
            server
                .http()
                .get(cup.path() + "?round=latest")
                .json()
                .path("pairings")
                .findValuesAsText("round"))
        .containsOnly("" + rounds);
  }

  @Test
  void aNameThatLooksLikeANumberOrADateIsNotChangedByASpreadsheet() {
    Cup cup = Cup.create(server, "");
    Stream.of("007", "1-2", "1.10", "2e5", "123456789012", "20231234", "3 Musketeers")
        .forEach(cup::guest);
    assertThat(server.http().get(cup.path() + "/standings.csv").text().lines().skip(1))
        .map(line -> line.split(",", -1)[1])
        .containsExactly(
            "'007", "'1-2", "'1.10", "'2e5", "'123456789012", "20231234", "3 Musketeers");
  }

  @Test
  void theCsvSuitsASpreadsheet() {
    Cup cup = Cup.create(server, "'games_per_pairing': 1");
    Stream.of("-A1", "Žofia 李", "مريم").forEach(cup::guest);
    cup.order("start")
        .playOut(
            table -> {
              if (Play.match(table).names().contains("-A1")) {
                Cup.firstWins(table);
              } else {
                Play.moves(table, 0, 1, 2, 4, 3, 5, 7, 6, 8);
              }
            });
    Http.Answer csv = server.http().get(cup.path() + "/standings.csv");
    assertThat(csv.header("Content-Type")).isEqualTo("text/csv; charset=utf-8");
    assertThat(csv.text())
        .isEqualTo(
            """
            \ufeffrank,player,points,wins,draws,losses,byes,status,timeouts,crashes,refused_moves,mean_move_ms,slowest_move_ms\r
            1,مريم,1.5,1,1,0,1,in,0,0,0,0.0,0\r
            2,'-A1,1,1,0,1,1,in,0,0,0,0.0,0\r
            3,Žofia 李,0.5,0,1,1,1,in,0,0,0,0.0,0\r
            """);
  }

  @Test
  void theLargestTournamentArrivesWhole() throws Exception {
    Cup cup = Cup.create(server, "'games_per_pairing': 3");
    IntStream.range(0, TournamentSetup.MAX_ENTRANTS)
        .forEach(number -> cup.enter(Cup.person(server)));
    cup.order("start").order("pause");
    // With all of them gone, every match is a walkover.
    server
        .services()
        .deletion()
        .delete(
            server
                .services()
                .competitions()
                .tournaments()
                .find(cup.id())
                .join()
                .tournament()
                .entrants()
                .stream()
                .map(entrant -> entrant.player().id())
                .collect(Collectors.toSet()))
        .join();
    cup.order("start");
    await()
        .until(
            () ->
                server
                    .services()
                    .competitions()
                    .tournaments()
                    .find(cup.id())
                    .join()
                    .tournament()
                    .state()
                    .isOver());
    HttpResponse<String> reply =
        Http.CLIENT.send(
            HttpRequest.newBuilder(URI.create(server.url() + cup.path())).build(),
            HttpResponse.BodyHandlers.ofString());
    assertThat(reply.headers().firstValue("Cache-Control")).hasValue("no-store");
    assertThat(Cup.matches(Json.object(reply.body())).size()).isEqualTo(97_920);

    server.restart(Duration.ZERO);
    TournamentService tournaments = server.services().competitions().tournaments();
    CompletableFuture<TournamentView> first = tournaments.find(cup.id());
    assertThat(tournaments.find(cup.id()).join() == first.join())
        .as("readers share one copy")
        .isTrue();
  }
}
