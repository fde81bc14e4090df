package parlor.app.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.base.StartFailure;
import parlor.testing.Http;
import parlor.testing.TestServer;

class OidcKeysTest {
  private static final String SECRET = "hunter2";

  @TempDir Path folder;

  private static Settings with(String key, String value) {
    Map<String, String> flags =
        new HashMap<>(
            Map.of(
                "oidc.issuer",
                "https://login.example",
                "oidc.client-id",
                "parlor",
                "oidc.client-secret",
                SECRET));
    flags.put(key, value);
    return Settings.read(new Config(flags, Map.of(), null));
  }

  @ParameterizedTest
  @ValueSource(strings = {"oidc.issuer", "oidc.client-id", "oidc.client-secret"})
  void aPartialSetNamesWhatIsMissing(String key) {
    assertThatThrownBy(() -> with(key, "none"))
        .isInstanceOf(StartFailure.class)
        .hasMessageStartingWith(key + " is not set.")
        .hasMessageNotContaining(SECRET);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://login.example",
        "http://127.0.0.1.example",
        "login.example",
        "https://login.example?a=b"
      })
  void theIssuerIsAnHttpsAddress(String issuer) {
    assertThatThrownBy(() -> with("oidc.issuer", issuer))
        .hasMessageStartingWith("oidc.issuer must be an https address");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "/.well-known/openid-configuration"})
  void theIssuerMayBePasted(String end) {
    for (String issuer : List.of("https://login.example/school", "http://[::1]:9000")) {
      assertThat(with("oidc.issuer", issuer + end).oidc().orElseThrow().issuer())
          .hasToString(issuer);
    }
  }

  @Test
  void theSettingsDoNotShowTheSecret() {
    assertThat(with("oidc.client-secret", SECRET).toString())
        .contains("login.example")
        .doesNotContain(SECRET);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[" + SECRET + "]", "*" + SECRET})
  void aSecretThatYamlMisreadsIsNotShown(String value) throws IOException {
    Path file = Files.writeString(folder.resolve("parlor.yaml"), "oidc.client-secret: " + value);
    assertThatThrownBy(() -> Settings.read(new Config(Map.of(), Map.of(), file)))
        .hasMessageEndingWith("Put it in quotes.")
        .hasMessageNotContaining(SECRET);
  }

  @Test
  void withNoIssuerTheRoutesSaySo() {
    try (TestServer server = new TestServer(folder, "members.only=true")) {
      assertThat(server.http().get("/api/site").expect(200).path("oidc").toString())
          .isEqualTo("false");
      for (String path : List.of("/api/sign-in/oidc", "/api/sign-in/oidc/callback")) {
        Http.Answer answer = server.http().get(path);
        assertThat(answer.expect(404).path("message").asText()).contains("oidc.issuer");
        assertThat(answer.header("Cache-Control")).isEqualTo("no-store");
      }
    }
  }
}
