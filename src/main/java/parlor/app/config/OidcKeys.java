package parlor.app.config;

import java.net.URI;
import java.util.Optional;
import parlor.base.StartFailure;
import parlor.door.oidc.OidcDoor;

/** Reads the keys under {@code oidc}, which are set together or not at all. */
final class OidcKeys {
  private OidcKeys() {}

  static Optional<OidcDoor.Settings> read(Config config) {
    Optional<URI> issuer =
        config.optional(
            "oidc.issuer",
            "an https address such as https://login.example.org (http only on loopback)",
            OidcKeys::issuer);
    Optional<String> id = config.optional("oidc.client-id", "text", text -> text);
    Optional<String> secret = config.secret("oidc.client-secret");
    if (issuer.isEmpty() && id.isEmpty() && secret.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new OidcDoor.Settings(
            issuer.orElseThrow(() -> missing("oidc.issuer")),
            id.orElseThrow(() -> missing("oidc.client-id")),
            secret.orElseThrow(() -> missing("oidc.client-secret"))));
  }

  private static StartFailure missing(String key) {
    return new StartFailure(
        key
            + " is not set. OpenID Connect needs all of oidc.issuer, oidc.client-id and oidc.client-secret.");
  }

  /** People paste it with a slash at its end, or as the address of its discovery document. */
  private static URI issuer(String text) {
    URI url = URI.create(text.replaceFirst("(/\\.well-known/openid-configuration)?/*$", ""));
    Config.require(OidcDoor.Settings.isSecure(url));
    Config.require(
        url.getUserInfo() == null && url.getQuery() == null && url.getFragment() == null);
    return url;
  }
}
