package parlor.account.signin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.account.AccountSecrets;
import parlor.account.OperatorTokens;
import parlor.account.WithAccounts;
import parlor.base.TypedCodes;
import parlor.testing.LineClient;

class LinkTest extends WithAccounts {
  @Test
  void aLinkSurvivesBeingOpenedAndARestartAndWorksOnce() {
    JsonNode link = post("/api/sign-in/links", account("Ada"), null).expect(201);
    String code = link.path("code").asText();
    assertThat(link.path("url").asText()).endsWith("/sign-in#code=" + code);
    assertThat(http.get("/sign-in?code=" + code).status()).isEqualTo(200);
    assertThat(
            post("/api/sign-in/preview", null, "{'code': '" + code + "'}")
                .expect(200)
                .path("name")
                .asText())
        .isEqualTo("Ada");
    restart();
    List<CompletableFuture<Integer>> tries =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> use(code).status(), work -> new Thread(work).start()))
            .limit(8)
            .toList();
    assertThat(tries).map(CompletableFuture::join).containsOnly(200, 401).containsOnlyOnce(200);
    restart();
    use(code).expect(401);
  }

  @Test
  void aCodeIsTakenAsPeopleTypeIt() {
    String ada = account("Ada");
    List<UnaryOperator<String>> ways =
        List.of(
            code -> code.toLowerCase(Locale.ROOT),
            code -> code.replace("-", ""),
            code -> " " + code.replace('-', ' ') + ".",
            code -> code.replace('-', '\u2013'),
            code -> "<https://example.org/parlor/sign-in#code=" + code + ">");
    ways.forEach(typed -> use(typed.apply(code(ada))).expect(200));
    assertThat(TypedCodes.hash("oIl"))
        .isEqualTo(TypedCodes.hash("011"))
        .isNotEqualTo(TypedCodes.hash("012"));
    use("").expect(401);
  }

  @Test
  void aLinkEndsWithItsTimeOrItsDevice() {
    String ada = account("Ada");
    String phone = anotherDevice(ada);
    String ofPhone = code(phone);
    String late = code(ada);
    String lostSlip = admin("link", "{'player': 'Ada'}").path("code").asText();
    String slip = admin("link", "{'player': 'Ada'}").path("code").asText();
    post("/api/sign-out", phone, null).expect(204);
    use(ofPhone).expect(401);
    use(lostSlip).expect(401);
    server.advance(SignInLinks.OWN_LIFE);
    use(late).expect(401);
    IntStream.rangeClosed(0, AccountSecrets.MAX_LINKS).forEach(count -> code(ada));
    post("/api/sign-in/preview", null, "{'code': '" + slip + "'}").expect(200);
    server.restart(SignInLinks.OPERATORS_LIFE);
    http = server.http();
    use(slip).expect(401);
  }

  @Test
  void aCodeThatCannotBeStoredIsNotUsedUp() throws Exception {
    String code = code(account("Ada"));
    try (AutoCloseable broken = server.breakStore()) {
      use(code).expect(503);
    }
    await().until(() -> use(code).status() == 200);
  }

  @Test
  void telnetTakesACodeOnceAndIsToldNoAccountToken() {
    String ada = account("Ada");
    for (int visit = 0; visit < 2; visit++) {
      String code = code(ada);
      try (LineClient client = telnet();
          LineClient other = telnet()) {
        JsonNode answer = client.ok("session.login {'code': '" + code + "'}");
        assertThat(answer.fieldNames()).toIterable().containsExactly("session_token", "player");
        assertThat(answer.path("player").asText()).isEqualTo("Ada");
        other.refused("AUTH_FAILED", "session.login {'code': '" + code + "'}");
      }
    }
    assertThat(me(ada).findValuesAsText("label")).containsExactly("", "Telnet");
    try (LineClient client = telnet()) {
      client.ok("session.login {'code': '" + code(ada) + "'}");
      client.ok("session.logout");
    }
    await().until(() -> me(ada).path("devices").size() == 1);
  }

  @Test
  void aRevokedAccountComesBackByTheOperatorsLinkAlone() {
    String ada = account("Ada");
    String own = code(ada);
    admin("revoke", "{'player': 'Ada'}");
    use(own).expect(401);
    me(token(use(admin("link", "{'player': 'Ada'}").path("code").asText()).expect(200)));
    http.get("/api/me", ada).expect(401);
  }

  @Test
  void aBotHasNoLinks() {
    post("/api/sign-in/links", bot(null, "rook"), null).expect(403);
    post("/admin/link", server.operatorToken(), "{'player': 'club/rook'}").expect(400);
  }

  @Test
  void aLinkToTheConsoleWorksOnceAndItsTokenEnds() {
    String body = "{'code': '" + admin("console/links", null).path("code").asText() + "'}";
    post("/api/sign-in", null, body).expect(401);
    String console = token(post("/admin/console/sign-in", null, body).expect(200));
    post("/admin/console/sign-in", null, body).expect(401);
    post("/admin/console/sign-in", null, "{'code': '" + code(account("Ada")) + "'}").expect(401);
    assertThat(http.get("/admin/health", console).expect(200).path("heap_bytes").asLong())
        .isPositive();
    post("/admin/console/sign-out", console, null).expect(200);
    http.get("/admin", console).expect(401);
    String forgotten = token(admin("console/sign-in", null));
    server.time().advance(OperatorTokens.CONSOLE_LIFE);
    http.get("/admin", forgotten).expect(401);
  }
}
