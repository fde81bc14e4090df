package parlor.door.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.databind.JsonNode;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import parlor.base.Hashes;
import parlor.testing.Http;
import parlor.testing.TestServer;

/** Sign-ins against a real provider. Most share one open server, on whose roster Ada is. */
class OidcDoorTest {
  private static final String ADA =
      "'person': {'sub': 'ada', 'email': 'ADA@School.example', 'email_verified': true, 'name': 'Countess'}";
  private static final Logger LOG = (Logger) LoggerFactory.getLogger("parlor.door.oidc");

  @TempDir static Path sharedData;
  private static TestProvider provider;
  private static TestServer shared;

  @TempDir Path data;
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();
  private final CookieClient browser = new CookieClient();
  private TestServer server;

  @BeforeAll
  static void start() throws IOException {
    provider = TestProvider.start();
    shared = open(sharedData);
  }

  @AfterAll
  static void stop() {
    if (shared != null) {
      shared.close();
    }
    if (provider != null) {
      provider.close();
    }
  }

  @BeforeEach
  void forgetTheDiscoveryAndReadTheLog() {
    server = shared;
    server.time().freeze(ProviderDiscovery.KEPT_FOR);
    log.start();
    LOG.addAppender(log);
    LOG.setAdditive(false);
    play(ADA);
  }

  @AfterEach
  void closeOwnServer() {
    LOG.setAdditive(true);
    LOG.detachAppender(log);
    if (!server.equals(shared)) {
      server.close();
    }
  }

  private static TestServer open(Path folder, String... settings) {
    Stream<String> oidc =
        Stream.of(
            "oidc.issuer=" + provider.issuer() + "/",
            "oidc.client-id=parlor",
            "oidc.client-secret=" + TestProvider.SECRET);
    TestServer opened =
        new TestServer(folder, Stream.concat(oidc, Stream.of(settings)).toArray(String[]::new));
    opened
        .http()
        .post("/admin/import", opened.operatorToken(), "name,email\nAda,ada@school.EXAMPLE")
        .expect(200);
    return opened;
  }

  private void play(String scenario) {
    provider.play(server.url() + OidcDoor.CALLBACK, scenario);
  }

  private String callbackOf(CookieClient client) {
    return client.untilCallback(server.url() + OidcDoor.START);
  }

  /** Where a new browser ends up. */
  private String signIn(String scenario) {
    play(scenario);
    CookieClient client = new CookieClient();
    String url = callbackOf(client);
    return url.contains("#") ? url : client.next(url);
  }

  private String nameAt(String url) {
    assertThat(url).as("%s", logged()).startsWith(server.url() + "/sign-in#code=");
    String code = url.substring(url.indexOf('=') + 1);
    return server
        .http()
        .post("/api/sign-in", null, "{\"code\": \"" + code + "\"}")
        .expect(200)
        .path("name")
        .asText();
  }

  private String error(String word) {
    return server.url() + "/sign-in#error=" + word;
  }

  private List<String> logged() {
    return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
  }

  private static String person(String sub, String name) {
    return "'person': {'sub': '%s', 'name': '%s'}".formatted(sub, name);
  }

  @Test
  void aVerifiedEmailInAnyCaseSignsTheMemberIn() {
    assertThat(server.http().get("/api/site").expect(200).path("oidc").asBoolean()).isTrue();
    assertThat(nameAt(browser.next(callbackOf(browser)))).isEqualTo("Ada");
    assertThat(browser.cookies(server.url())).isEmpty();
    assertThat(logged()).isEmpty();
  }

  @Test
  void userInfoIsNotAskedWhenTheTokenHasTheEmail() {
    String inToken = ", 'idToken': {'email': 'ada@school.example', 'email_verified': 'true'}";
    assertThat(nameAt(signIn(ADA + inToken + ", 'userInfo': {'sub': 'eve'}"))).isEqualTo("Ada");
  }

  @Test
  void entrasClaimStandsInForAMissingEmailVerified() {
    String entra = ADA + ", 'idToken': {'email': 'ada@school.example', 'xms_edov': %s}";
    assertThat(signIn(entra.formatted("false"))).isEqualTo(error("unverified"));
    assertThat(signIn(entra.formatted("true, 'email_verified': false")))
        .isEqualTo(error("unverified"));
    assertThat(nameAt(signIn(entra.formatted("true")))).isEqualTo("Ada");
  }

  @Test
  void oneAddressIsNotVerifiedByAnother() {
    String eve =
        "'person': {'sub': 'eve', 'name': 'Eve', 'email': 'eve@school.example', 'email_verified': true}";
    assertThat(nameAt(signIn(eve + ", 'idToken': {'email': 'ada@school.example'}")))
        .isEqualTo("Eve");
  }

  @Test
  void aMembersEmailMustBeVerified() {
    assertThat(signIn(ADA.replace("true", "false"))).isEqualTo(error("unverified"));
    assertThat(signIn(ADA.replace("'email_verified': true, ", ""))).isEqualTo(error("unverified"));
  }

  @Test
  void aServerForMembersAdmitsOnlyItsRosterAndNobodyRevoked() {
    server = open(data, "members.only=true");
    assertThat(signIn(ADA.replace("ADA@", "bob@"))).isEqualTo(error("not-on-roster"));
    assertThat(signIn(person("bob", "Bob"))).isEqualTo(error("no-email"));
    assertThat(server.services().accounts().all()).hasSize(1);
    assertThat(nameAt(signIn(ADA))).isEqualTo("Ada");
    var accounts = server.services().accounts();
    accounts.revoke(accounts.byName("Ada").orElseThrow().id()).join();
    assertThat(signIn(ADA)).isEqualTo(error("revoked"));
  }

  @Test
  void anOpenServerMakesAnAccountOnceWithAFreeName() {
    server.signUp("Grace");
    assertThat(nameAt(signIn(person("grace", "Grace")))).isEqualTo("Grace 2");
    assertThat(nameAt(signIn(person("grace", "Renamed")))).isEqualTo("Grace 2");
    assertThat(nameAt(signIn(person("namesake", "Grace")))).isEqualTo("Grace 3");
  }

  @Test
  void onlyANewAccountCountsAsACreation() {
    server = open(data, "limits.creations-per-minute=1");
    assertThat(nameAt(signIn(person("bob", "Bob")))).isEqualTo("Bob");
    assertThat(signIn(person("cy", "Cy"))).isEqualTo(error("busy"));
    assertThat(logged()).last().asString().contains("limits.creations-per-minute");
    assertThat(nameAt(signIn(person("bob", "Bob")))).isEqualTo("Bob");
  }

  @Test
  void theVerifierFitsTheChallenge() throws ParseException {
    String url = browser.next(server.url() + OidcDoor.START);
    AuthenticationRequest sent = AuthenticationRequest.parse(URI.create(url));
    assertThat(sent.getScope()).hasToString("openid email profile");
    assertThat(sent.getCodeChallengeMethod()).hasToString("S256");
    assertThat(sent.getPrompt()).isNull();
    browser.next(browser.untilCallback(url));
    JsonNode exchange = provider.tokenRequests().get(0);
    String verifier = exchange.path("code_verifier").asText();
    byte[] hash = Hashes.newSha256().digest(verifier.getBytes(UTF_8));
    assertThat(sent.getCodeChallenge())
        .hasToString(Base64.getUrlEncoder().withoutPadding().encodeToString(hash));
    assertThat(url).doesNotContain(verifier);
    assertThat(exchange.path("authorization").asText()).startsWith("Basic ");
  }

  @Test
  void theSecretIsPostedToAProviderThatOffersOnlyThat() {
    String onlyPost =
        ", 'discovery': {'token_endpoint_auth_methods_supported': ['client_secret_post']}";
    assertThat(nameAt(signIn(ADA + onlyPost))).isEqualTo("Ada");
    assertThat(provider.tokenRequests().at("/0/client_secret").asText())
        .isEqualTo(TestProvider.SECRET);
  }

  @Test
  void switchingAsksTheProviderForANewLogin() {
    assertThat(browser.next(server.url() + OidcDoor.START + "?switch=true"))
        .contains("prompt=login");
  }

  @Test
  void twoTabsBothSignIn() {
    String first = callbackOf(browser);
    String second = callbackOf(browser);
    assertThat(nameAt(browser.next(first))).isEqualTo("Ada");
    assertThat(nameAt(browser.next(second))).isEqualTo("Ada");
  }

  @Test
  void aCallbackNeedsItsOwnStateAndCookie() {
    String callback = callbackOf(browser);
    for (String wrong : List.of("state=", "state=x", "$09")) {
      assertThat(browser.next(callback.replaceFirst("state=[^&]*", wrong)))
          .isEqualTo(error("expired"));
    }
    CookieClient other = new CookieClient();
    assertThat(other.next(callback)).isEqualTo(error("expired"));
    callbackOf(other);
    assertThat(other.next(callback)).isEqualTo(error("expired"));
    Map<String, String> others = other.cookies(callback);
    others.put(
        browser.cookies(callback).keySet().iterator().next(), others.values().iterator().next());
    assertThat(other.next(callback)).isEqualTo(error("expired"));
    assertThat(provider.tokenRequests()).isEmpty();
    assertThat(nameAt(browser.next(callback))).isEqualTo("Ada");
  }

  @Test
  void aReplayFailsEvenWithTheCookie() {
    String callback = callbackOf(browser);
    Map<String, String> cookies = Map.copyOf(browser.cookies(callback));
    assertThat(nameAt(browser.next(callback))).isEqualTo("Ada");
    browser.cookies(callback).putAll(cookies);
    assertThat(browser.next(callback)).isEqualTo(error("expired"));
    assertThat(provider.tokenRequests()).hasSize(1);
  }

  @Test
  void anotherAttemptsCodeIsRefused() {
    String code = callbackOf(new CookieClient()).replaceFirst(".*(code=[^&]*).*", "$1");
    assertThat(browser.next(callbackOf(browser).replaceFirst("code=[^&]*", code)))
        .isEqualTo(error("expired"));
    assertThat(logged()).singleElement().asString().contains("invalid_grant");
  }

  @Test
  void anAttemptExpires() {
    String first = callbackOf(browser);
    String second = callbackOf(browser);
    server.time().freeze(SignInAttempts.LIFE.minusMillis(1));
    assertThat(nameAt(browser.next(first))).isEqualTo("Ada");
    server.time().freeze(Duration.ofMillis(1));
    assertThat(browser.next(second)).isEqualTo(error("expired"));
  }

  @Test
  void aPersonMayDecline() {
    assertThat(signIn("")).isEqualTo(error("denied"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'idToken': {'nonce': 'other'}                       | Unexpected JWT nonce
          'idToken': {'iss': 'https://other.example'}         | Unexpected JWT issuer
          'idToken': {'aud': 'other'}                         | Unexpected JWT audience
          'idToken': {'exp': 1000}                            | Expired JWT
          'signature': 'other-key'                            | Invalid signature
          'signature': 'none', 'discovery': {'id_token_signing_alg_values_supported': ['none']} | Signed ID token expected
          'userInfo': {'sub': 'eve'}                          | another sub
          'discovery': {'issuer': 'https://other.example'}    | calls itself https://other.example
          'discovery': {'token_endpoint': 'ftp://127.0.0.1/'} | token_endpoint must be an https address
          """)
  void anInvalidAnswerSignsNobodyIn(String fault, String cause) {
    assertThat(signIn(ADA + ", " + fault)).isEqualTo(error("provider"));
    assertThat(logged()).singleElement().asString().contains(cause);
  }

  @ParameterizedTest
  @CsvSource({"iss=other, iss is other", "x=y, iss is missing"})
  void aCallbackMustNameTheIssuer(String parameter, String cause) {
    assertThat(browser.next(callbackOf(browser).replaceFirst("iss=[^&]*", parameter)))
        .isEqualTo(error("provider"));
    assertThat(logged()).singleElement().asString().contains(cause);
    assertThat(provider.tokenRequests()).isEmpty();
  }

  @Test
  void aLinksWordsReachNoPageAndFillNoLog() {
    for (int i = 0; i <= FailureLog.LINES_PER_MINUTE; i++) {
      String state =
          browser.next(server.url() + OidcDoor.START).replaceFirst(".*(state=[^&]*).*", "$1");
      assertThat(browser.next(server.url() + OidcDoor.CALLBACK + "?error=call%0Ame&" + state))
          .isEqualTo(error("provider"));
    }
    assertThat(logged())
        .hasSize(FailureLog.LINES_PER_MINUTE)
        .allMatch(line -> line.contains("call me"));
  }

  @Test
  void theProviderMayBeDownAtTheStartAndIsDiscoveredOnce() {
    play("'down': true");
    server = open(data);
    assertThat(logged()).singleElement().asString().contains(server.url() + OidcDoor.CALLBACK);
    assertThat(signIn("'down': true")).isEqualTo(error("provider"));
    assertThat(logged()).last().asString().contains("openid-configuration cannot be read");
    assertThat(nameAt(signIn(ADA))).isEqualTo("Ada");
    assertThat(nameAt(signIn(ADA + ", 'discovery': {'issuer': 'https://other.example'}")))
        .isEqualTo("Ada");
  }

  @Test
  void aWrongSecretIsNamedAndNotShown() {
    server = open(data, "oidc.client-secret=mistyped");
    assertThat(signIn(ADA)).isEqualTo(error("provider"));
    assertThat(logged())
        .last()
        .asString()
        .contains("oidc.client-secret", "invalid_client")
        .doesNotContain("mistyped");
  }

  @Test
  void aBrowserOnLoopbackStaysThere() {
    String own = "http://localhost:" + server.httpPort();
    provider.play(own + OidcDoor.CALLBACK, ADA);
    Http.Answer start = browser.get(own + OidcDoor.START);
    assertThat(start.header("Set-Cookie")).endsWith("; HttpOnly; SameSite=Lax");
    assertThat(browser.next(browser.untilCallback(start.header("Location"))))
        .startsWith(own + "/sign-in#code=");
  }

  @Test
  void theCookieIsSetAtThePublicAddress() {
    server = open(data, "http.public-url=https://games.example/club");
    String moved = "/club" + OidcDoor.START + "?moved=true&switch=true";
    assertThat(browser.next(server.url() + OidcDoor.START + "?switch=true"))
        .isEqualTo("https://games.example" + moved);
    // As from a proxy that does not pass the Host on.
    Http.Answer start = browser.get(server.url() + moved);
    assertThat(start.header("Location"))
        .contains("redirect_uri=https%3A%2F%2Fgames.example%2Fclub%2Fapi");
    assertThat(start.header("Set-Cookie"))
        .endsWith(
            "; Path=/club" + OidcDoor.CALLBACK + "; Max-Age=600; HttpOnly; SameSite=Lax; Secure");
  }
}
