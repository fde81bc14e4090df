package parlor.cli.data;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.account.Account;
import parlor.account.AccountStore;
import parlor.cli.Ran;
import parlor.testing.Cup;
import parlor.testing.Http;
import parlor.testing.TestServer;

/** {@code parlor admin made}, and the share of identities that it gives back. */
class PurgeTest {
  private static final String EVE = "2001:db8::7";
  private static final String ADA = "203.0.113.1";
  private static final String BOT = "{'team': 'club', 'name': 'rook', 'games': ['tic-tac-toe']}";

  @TempDir Path data;
  private TestServer server;

  @BeforeEach
  void start() {
    server = new TestServer(data, "http.trusted-proxies=127.0.0.1");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private Ran admin(String... words) {
    return Ran.admin(data, words);
  }

  private Http.Answer post(String address, String path, String token, String body) {
    return server
        .http()
        .send("POST", path, token, body.replace('\'', '"'), "X-Forwarded-For", address);
  }

  private String signUp(String address, String name) {
    return post(address, "/api/accounts", null, "{'name': '" + name + "'}")
        .expect(201)
        .path("token")
        .asText();
  }

  @Test
  void oneCommandListsAndRemovesAllThatAnAddressMadeAndNothingElse() {
    String eve = signUp(EVE, "Eve");
    String ada = signUp(ADA, "Ada");
    String bot = post(EVE, "/bot/register", null, BOT).expect(201).path("token").asText();
    String played =
        post(
                EVE,
                "/bot/challenge",
                bot,
                "{'team': 'house', 'name': 'random', 'game': 'tic-tac-toe'}")
            .expect(201)
            .path("gameId")
            .asText();
    post(EVE, "/bot/game/" + played + "/resign", bot, "").expect(202);
    post(EVE, "/bot/ladder/join", bot, "{'game': 'tic-tac-toe'}").expect(200);
    post(EVE, "/api/games", null, "{'game': 'connect4', 'best_of': 3}").expect(200);
    post(ADA, "/api/games", ada, "{'game': 'connect4'}").expect(200);
    String secret =
        post(
                EVE,
                "/api/tournaments",
                eve,
                Cup.body(
                    "'name': 'Secret', 'invite_only': true, 'house': ['house/random', 'house/random']"))
            .expect(201)
            .path("id")
            .asText();
    post(EVE, "/api/tournaments/" + secret + "/start", eve, "").expect(204);
    String open =
        "/api/tournaments/"
            + post(ADA, "/api/tournaments", ada, Cup.body("")).expect(201).path("id").asText();
    post(EVE, open + "/join", null, "{'name': 'Spam'}").expect(200);
    post(ADA, open + "/join", ada, "").expect(204);
    server.restart(Duration.ZERO);
    post(EVE, "/bot/seeks", bot, "{'game': 'tic-tac-toe'}").expect(201);

    assertThat(admin("tournaments").said()).contains(secret, "Secret, by Eve", "Cup, by Ada");
    assertThat(admin("made").said().lines().skip(1))
        .map(line -> line.replaceAll(" +", " "))
        .containsExactly("2001:db8:0:0:0:0:0:0/64 2 2 1", ADA + " 1 1 1");
    assertThat(admin("made", "2001:db8::/64").said())
        .contains("Accounts: Eve, club/rook", "seeks 1", "connect4", secret)
        .doesNotContain("Ada");

    assertThat(admin("made", EVE, "--remove").said())
        .endsWith("Accounts: 2, matches: 2, tournaments: 1.");
    assertThat(server.services().play().liveCount()).isEqualTo(1);
    assertThat(server.http().get("/lobby/seeks").json()).isEmpty();
    server.restart(Duration.ZERO);
    assertThat(admin("made").said()).hasLineCount(2).contains(ADA);
    server.http().get("/api/tournaments/" + secret).expect(404);
    assertThat(server.http().get(open).json().path("standings").findValuesAsText("player"))
        .containsExactly("Ada");
    server.http().get("/bot/account", bot).expect(401);

    signUp(ADA, "Eve");
    post(ADA, "/bot/register", null, BOT).expect(201);
    JsonNode profile = server.http().get("/bots/club/rook?game=tic-tac-toe").expect(200);
    assertThat(profile.path("games").asInt()).isZero();
    assertThat(profile.path("recent")).isEmpty();
    assertThat(profile.path("onLadder").asBoolean()).isFalse();
  }

  @Test
  void itTakesOneAddress() {
    assertThat(admin("made", "--remove").cause()).contains("needs an ADDRESS");
    assertThat(admin("made", "eve.example").cause()).contains("must be an IP address");
    assertThat(admin("made", "203.0.113.0/24", "--remove").cause()).contains("no wider range");
  }

  @Test
  void anAddressGetsHalfOfTheIdentitiesAlsoAfterARestart() {
    server
        .services()
        .store()
        .documents(AccountStore.COLLECTION, Account.class)
        .write(
            IntStream.range(1, AccountStore.MAX_ACCOUNTS / 2)
                .mapToObj(n -> Account.person("p" + n, ADA, 0))
                .collect(Collectors.toMap(Account::id, account -> account)),
            List.of())
        .join();
    server.restart(Duration.ZERO);
    post(ADA, "/api/accounts", null, "{'name': 'p1'}").expect(409);
    signUp(ADA, "Last");
    assertThat(post(ADA, "/bot/anon", null, "").expect(429).asText()).contains("half");
    post(ADA, "/bot/register", null, BOT).expect(429);
    signUp(EVE, "Eve");
    admin("made", ADA, "--remove").said();
    signUp(ADA, "p1");
  }
}
