package parlor.door;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.base.Tokens;
import parlor.testing.BotClient;
import parlor.testing.Cup;
import parlor.testing.Database;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.McpClient;
import parlor.testing.OpenApi;
import parlor.testing.RawHttp;
import parlor.testing.Sse;
import parlor.testing.TestServer;
import parlor.testing.Transport;

/** Every route and every command, with each kind of token that should not open it. */
class PermissionsTest {
  private static final Set<Integer> REFUSED = Set.of(401, 403, 404);

  /** These show only what is public, or make something that is the caller's own. */
  private static final Pattern OPEN_TO_ALL =
      Pattern.compile(
          "GET /(health|version|ws|games|leaderboard|lobby/(bots|seeks)|bots/.*|api/(games|hosting|lobby|site|sign-in/oidc.*|stream|tables|matches|ratings/.*))"
              + "|GET /api/tournaments|GET /(openapi.json|llms.txt|docs.*)|POST /(bot/(anon|register)|api/(accounts|replays))");

  /** These tell or end what is the token's own, and a token that is nobody's has nothing. */
  private static final Set<String> OWN_TO_ANY_TOKEN =
      Set.of("GET /api/activity", "DELETE /api/lobby/wait");

  /** A guest needs no token for these. */
  private static final Pattern OPEN_TO_GUESTS =
      Pattern.compile("POST /api/(lobby/wait|challenges|seeks/.*)");

  /** These take any account's token or none, and no other kind. */
  private static final Set<String> OPEN_TO_ACCOUNTS =
      Set.of("POST /api/games", "POST /api/tournaments", "GET /api/me", "DELETE /api/me");

  /** These act on the bot whose token it is, and on nothing else. */
  private static final Pattern OPEN_TO_BOTS =
      Pattern.compile(
          "\\w+ /bot/(account|token|capacity|open-to-humans.*|challenges?|seeks.*|games|stream/event|ladder/.*|webhook.*)");

  @TempDir static Path data;
  private static TestServer server;
  private static final Map<String, String> tokens = new LinkedHashMap<>();
  private static final List<String> secrets = new ArrayList<>();
  private static HttpSeat victim;
  private static HttpSeat opponent;
  private static Cup cup;
  private static String challenge;
  private static String seek;

  /**
   * The victim is a bot in seat 0 of a private table, with a challenge, a seek and a tournament.
   */
  @BeforeAll
  static void arrange() throws IOException {
    server = new TestServer(data, "webhooks.enabled=true");
    BotClient expired = BotClient.anonymous(server.http(), "tic-tac-toe");
    server.restart(Duration.ofHours(25));
    server.advance(Duration.ofMinutes(1));
    await().until(() -> server.services().accounts().byId(expired.id()).isEmpty());
    Http http = server.http();
    BotClient owner = BotClient.anonymous(http, "tic-tac-toe");
    victim =
        HttpSeat.of(
            http,
            http.post(
                    "/api/games",
                    owner.token(),
                    "{\"game\": \"tic-tac-toe\", \"seats\": [\"open\", \"open\"]}")
                .expect(200));
    BotClient rival = BotClient.anonymous(http, "tic-tac-toe");
    opponent =
        HttpSeat.of(
            http,
            http.post(
                    "/api/invites/" + victim.reply().at("/invites/1").asText(), rival.token(), null)
                .expect(200));
    challenge =
        rival.challenge(owner.player(), "'game':'tic-tac-toe'").expect(201).path("id").asText();
    JsonNode posted = owner.post("/bot/seeks", "{'game':'tic-tac-toe'}").expect(201);
    seek = posted.path("seekId").asText();
    cup = Cup.create(server, "'invite_only': true");
    tokens.put("no", null);
    tokens.put("an unknown", Tokens.random());
    tokens.put("an expired", expired.token());
    tokens.put("another table's", HttpSeat.create(http, "{'game': 'connect4'}").token());
    tokens.put("another bot's", BotClient.registered(http, "acme", "rook", "tic-tac-toe").token());
    tokens.put("the other seat's", opponent.token());
    tokens.put("a spectator's", victim.reply().path("watch").asText());
    tokens.put("a projector's", cup.get().path("projector_url").asText().split("#token=", 2)[1]);
    tokens.values().stream().filter(Objects::nonNull).forEach(secrets::add);
    Collections.addAll(
        secrets,
        owner.token(),
        victim.token(),
        cup.organiser(),
        posted.path("secret").asText(),
        victim.reply().at("/invites/1").asText(),
        Files.readString(data.resolve("admin-token")).strip());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  /** The page's files are left out: they are the same for everyone. */
  static Stream<String> routes() {
    return server.services().network().routes().list().stream()
        .filter(
            route ->
                !route.startsWith("GET ") || OpenApi.DOCUMENT.path("paths").has(route.substring(4)))
        .filter(route -> !OPEN_TO_ALL.matcher(route).matches());
  }

  private static boolean opens(String whose, String route) {
    boolean isBot = whose.equals("another bot's");
    boolean atTable = whose.equals("the other seat's") || whose.equals("a spectator's");
    return (OPEN_TO_ACCOUNTS.contains(route)
            && (isBot || (whose.equals("no") && route.endsWith("games"))))
        || (route.equals("POST /api/tournaments/{id}/ask") && (isBot || whose.equals("no")))
        || (route.equals("POST /mcp") && (isBot || whose.equals("no")))
        || (OWN_TO_ANY_TOKEN.contains(route) && !whose.equals("no"))
        || (OPEN_TO_GUESTS.matcher(route).matches() && whose.equals("no"))
        || (whose.equals("a projector's") && route.startsWith("GET /api/tournaments/"))
        || (OPEN_TO_BOTS.matcher(route).matches() && isBot)
        || (whose.equals("the other seat's") && route.matches("POST .*/(cancel|rematch)"))
        || (atTable
            && route.matches(
                "GET /(api/(tables/\\{t}(/matches)?|matches/\\{id}(/pgn)?)|games/.*)|POST /api/subscribe"));
  }

  @ParameterizedTest
  @MethodSource("routes")
  void aRouteRefusesEveryTokenThatIsNotItsOwn(String route) throws IOException {
    try (Sse stream = Sse.open(server.httpPort(), null);
        RawHttp client = new RawHttp(server.httpPort())) {
      String id =
          route.contains("tournaments")
              ? cup.id()
              : route.contains("challenge")
                  ? challenge
                  : route.contains("seeks") ? seek : victim.id();
      String body =
          ("{'seq': 0, 'player': %s, 'choices': [0], 'action': null, 'moves': [], 'seed': '%s', 'game': 'tic-tac-toe', 'name': 'Eve', 'password': 'not her own',"
                  + " 'address': '203.0.113.1', 'session': '%s', 'table': '%s', 'mode': 'focus'")
              .concat(route.endsWith("preview") ? ", 'code': 'ABCD'}" : "}")
              .formatted(
                  route.contains("tables") ? "0" : "'Eve'",
                  "e".repeat(32),
                  stream.session(),
                  victim.table());
      for (Map.Entry<String, String> token : tokens.entrySet()) {
        if (!opens(token.getKey(), route)) {
          String target =
              route
                      .replace("{t}", victim.table())
                      .replace("{k}", "1")
                      .replace("{version}", "1")
                      .replace("{team}/{name}", "acme/rook")
                      .replace("{id}", id)
                      .replace("{code}", String.valueOf(token.getValue()))
                  + "?seat=0&secret="
                  + token.getValue();
          String header =
              token.getValue() == null
                  ? "Accept: */*"
                  : "Authorization: Bearer " + token.getValue();
          RawHttp.Answer answer =
              client
                  .send(RawHttp.request(target, route.startsWith("POST") ? body : "", header))
                  .answer();
          assertThat(answer.status())
              .as("%s with %s token: %s", route, token.getKey(), answer.body())
              .isIn(REFUSED);
        }
      }
    }
    assertUntouched();
  }

  private static void assertUntouched() {
    assertThat(victim.get("/pending?seat=0").expect(200).path("seq").asLong()).isZero();
    assertThat(cup.get().path("state").asText()).isEqualTo("open");
  }

  @ParameterizedTest
  @EnumSource(Transport.class)
  void noCommandReachesAMatchThatIsNotTheSessions(Transport transport) {
    try (LineClient client = transport.connect(server).hello()) {
      List<String> commands =
          client.ok("session.help").path("commands").findValuesAsText("example").stream()
              .map(example -> example.substring("REQ 1 ".length()).replace("m42", victim.id()))
              .filter(command -> !command.matches("session\\.(help|hello|ping|login|logout).*"))
              .toList();
      assertThat(commands)
          .hasSizeGreaterThan(15)
          .allSatisfy(command -> client.refused("AUTH_FAILED", command));
      tokens.forEach(
          (whose, token) -> {
            client.refused("AUTH_FAILED", "session.reconnect {'session_token': '" + token + "'}");
            if (!whose.equals("another bot's")) {
              client.refused("AUTH_FAILED", "session.login {'account_token': '" + token + "'}");
            }
          });
      secrets.add(client.login("Eve " + transport).token());
      assertThat(commands)
          .filteredOn(command -> command.startsWith(victim.id()))
          .hasSizeGreaterThan(5)
          .allSatisfy(command -> client.refused("UNKNOWN_SUBJECT", command));
      for (String whose : List.of("an unknown", "an expired", "another bot's", "a spectator's")) {
        client.refused("NOT_FOUND", "lobby.join {'token': '" + tokens.get(whose) + "'}");
        client.refused("NOT_FOUND", "lobby.join {'invite': '" + tokens.get(whose) + "'}");
      }
      client.refused("AUTH_FAILED", "tournament.join {'id': '" + cup.id() + "'}");
      client.refused("AUTH_FAILED", "tournament.standings {'id': '" + cup.id() + "'}");
    }
    assertUntouched();
  }

  @Test
  void noToolReachesAMatchOrATournamentThatIsNotTheTokens() {
    String match = "'match': '" + victim.id() + "'";
    String tournament = "'tournament': '" + cup.id() + "'";
    tokens.forEach(
        (whose, token) -> {
          McpClient agent = new McpClient(server.http(), null, token);
          agent.call("move", match + ", 'question': 0, 'action': '4'").refusal();
          agent.call("wait", tournament).refusal();
          agent.call("resign", tournament).refusal();
          agent.call("join", "'code': '" + cup.id() + "'").refusal();
          agent.call("join", "'code': '" + token + "'").refusal();
          if (!whose.equals("the other seat's")) {
            assertThat(agent.call("wait", match).refusal()).doesNotContain("Seat 0");
            agent.call("resign", match).refusal();
          }
        });
    assertUntouched();
  }

  @Test
  void theDatabaseAndARecordHoldNoToken() throws IOException {
    HttpSeat seat = HttpSeat.create(server.http(), "{'game': 'tic-tac-toe'}");
    seat.playOut();
    Collections.addAll(secrets, seat.token(), seat.reply().path("watch").asText());
    try (LineClient client = Transport.TELNET.connect(server).hello().login("Dee")) {
      secrets.add(client.token());
    }
    String record =
        server
            .http()
            .get("/api/matches/" + seat.id() + "?token=" + seat.token())
            .expect(200)
            .toString();
    String stored = Database.contents(data);
    assertThat(stored.contains(Tokens.hash(seat.token()))).isTrue();
    assertThat(secrets).noneMatch((stored + record)::contains);
  }
}
