package parlor.account.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.account.WithAccounts;
import parlor.base.Json;
import parlor.testing.Database;
import parlor.testing.Http;
import parlor.testing.LineClient;

class PasswordTest extends WithAccounts {
  private String signUp(String name, String password) {
    return token(
        post("/api/accounts", null, "{'name': '" + name + "', 'password': '" + password + "'}")
            .expect(201));
  }

  private Http.Answer signIn(String name, String password) {
    return signInFrom("203.0.113.1", name, password);
  }

  private Http.Answer signInFrom(String address, String name, String password) {
    String body = Json.object().put("name", name).put("password", password).toString();
    return http.send("POST", "/api/sign-in", null, body, "X-Forwarded-For", address);
  }

  /** Made by Debian's argon2, the reference implementation. */
  @Test
  void aHashOfTheReferenceImplementationIsRead() {
    String stored =
        "$argon2id$v=19$m=64,t=3,p=1$c29tZXNhbHRzb21lc2FsdA$8qaDad/8ygWgHgnQT9F0Aqf9LQ4goB6Vgy5ERso9N2s";
    assertThat(Argon2id.matches(PASSWORD, stored)).isTrue();
    assertThat(Argon2id.matches(PASSWORD + " ", stored)).isFalse();
  }

  @Test
  void aPasswordSignsASecondDeviceInAfterARestartAndIsStoredAsAHash() throws IOException {
    String first = signUp("Zo\u00eb", "caf\u00e9 au lait");
    restart();
    JsonNode second = signIn(" ZOE\u0308 ", "cafe\u0301 au lait").expect(200);
    assertThat(second.path("name").asText()).isEqualTo("Zo\u00eb");
    assertThat(token(second)).isNotEqualTo(first);
    assertThat(me(first).path("devices")).hasSize(2);
    assertThat(Database.contents(server.data()))
        .contains("$argon2id$v=19$m=19456,t=2,p=1$")
        .doesNotContain("au lait", first);
  }

  @Test
  void anUnknownNameAnAccountWithoutOneABotAndAWrongPasswordGetOneAnswer() {
    signUp("Ada", PASSWORD);
    account("Ben");
    bot(null, "rook");
    Http.Answer wrong = signIn("Ada", "not this one");
    wrong.expect(401);
    for (String name : List.of("Nobody", "Ben", "club/rook", "", "\u0000")) {
      assertThat(signIn(name, PASSWORD).expect(401)).as(name).isEqualTo(wrong.json());
    }
  }

  @Test
  void aPasswordThatIsTooShortOrTooLongMakesNoAccount() {
    for (String password : List.of("", "seven77", "x".repeat(257))) {
      assertThat(
              post("/api/accounts", null, "{'name': 'Ada', 'password': '" + password + "'}")
                  .expect(400)
                  .toString())
          .contains("8 to 256");
    }
    signUp("Ada", "x".repeat(256));
  }

  @Test
  void guessesAtOneNameAreSlowFromEverywhereAndLockNobodyOut() {
    restart("http.trusted-proxies=127.0.0.1");
    String ada = signUp("Ada", PASSWORD);
    for (String name : List.of("Ada", "Nobody")) {
      List<Integer> statuses =
          IntStream.range(0, 30)
              .mapToObj(
                  guess ->
                      CompletableFuture.supplyAsync(
                          () -> signInFrom("203.0.113." + guess, name, "guess " + guess).status(),
                          work -> new Thread(work).start()))
              .toList()
              .stream()
              .map(CompletableFuture::join)
              .toList();
      assertThat(Collections.frequency(statuses, 401)).isBetween(10, 9 + Passwords.THREADS);
      assertThat(statuses).containsOnly(401, 429);
    }
    Http.Answer refused = signIn("ADA", PASSWORD);
    assertThat(refused.expect(429).toString()).contains("this name", "link");
    assertThat(refused.header("Retry-After")).isNotNull();
    me(anotherDevice(ada));
    use(admin("link", "{'player': 'Ada'}").path("code").asText()).expect(200);
    server.advance(Duration.ofMinutes(Passwords.THREADS));
    signIn("Ada", PASSWORD).expect(200);
  }

  @Test
  void guessesFromOneAddressAreSlowWhateverTheName() {
    restart("http.trusted-proxies=127.0.0.1");
    String ada = signUp("Ada", PASSWORD);
    IntStream.range(0, 60).forEach(guess -> signIn("Pupil " + guess, PASSWORD).expect(401));
    assertThat(signIn("Ada", PASSWORD).expect(429).toString()).contains("your address");
    http.send(
            "POST",
            "/api/sign-in",
            null,
            "{\"code\": \"" + code(ada) + "\"}",
            "X-Forwarded-For",
            "203.0.113.1")
        .expect(200);
    signInFrom("203.0.113.2", "Ada", PASSWORD).expect(200);
  }

  @Test
  void anAddressGetsHalfOfTheQueue() {
    List<Runnable> waiting = new ArrayList<>();
    Passwords passwords = new Passwords(waiting::add, server.time());
    IntStream.range(0, Passwords.MAX_WAITING / 2)
        .forEach(count -> passwords.hash(PASSWORD, "class"));
    assertThatThrownBy(() -> passwords.hash(PASSWORD, "class"))
        .hasMessageContaining("Your address has 256");
    passwords.hash(PASSWORD, "other");
    waiting.get(0).run();
    assertThat(passwords.hash(PASSWORD, "class")).isNotDone();
  }

  @Test
  void aLostPasswordIsReplacedThroughALinkAndTheOperatorCanEndIt() {
    signUp("Ada", PASSWORD);
    String back = token(use(admin("link", "{'player': 'ada'}").path("url").asText()).expect(200));
    post("/api/me/password", back, "{'password': 'a new one'}").expect(204);
    signIn("Ada", PASSWORD).expect(401);
    signIn("Ada", "a new one").expect(200);
    String reissued = token(admin("reissue", "{'player': 'Ada'}"));
    signIn("Ada", "a new one").expect(401);
    assertThat(me(reissued).path("devices")).hasSize(1);
  }

  @Test
  void theLineProtocolTakesNoPassword() {
    signUp("Ada", PASSWORD);
    try (LineClient client = telnet()) {
      for (String name : List.of("Ada", "Guest")) {
        assertThat(
                client.refused(
                    "AUTH_FAILED",
                    "session.login {'player': '" + name + "', 'password': '" + PASSWORD + "'}"))
            .contains("code")
            .doesNotContain(PASSWORD);
      }
    }
  }

  @Test
  void noLongRequestWaitsForAHash() {
    String padded =
        "{'name': 'Ben', 'password': '" + PASSWORD + "', 'device': '" + "x".repeat(9_000) + "'}";
    String ada = account("Ada");
    for (String path : List.of("/api/accounts", "/api/sign-in", "/api/me/password")) {
      assertThat(post(path, ada, padded).expect(413).toString()).contains("with a password");
    }
  }
}
