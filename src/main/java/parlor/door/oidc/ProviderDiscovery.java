package parlor.door.oidc;

import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderConfigurationRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import parlor.base.Time;
import parlor.base.concurrent.BoundedPool;

/**
 * Reads the provider's discovery document when it is first needed, and keeps it. For any thread.
 */
final class ProviderDiscovery {
  static final Duration KEPT_FOR = Duration.ofHours(1);

  private final OidcDoor.Settings settings;
  private final BoundedPool pool;
  private final Time time;
  private @Nullable CompletableFuture<OpenIdProvider> latest;
  private long askedAt;

  /** Made on the pool, since it reads the trusted certificates. */
  private volatile @Nullable ProviderHttp http;

  ProviderDiscovery(OidcDoor.Settings settings, BoundedPool pool, Time time) {
    this.settings = settings;
    this.pool = pool;
    this.time = time;
  }

  /** All who ask meanwhile share one request. After a failure, the next to ask tries again. */
  synchronized CompletableFuture<OpenIdProvider> provider() {
    if (latest == null
        || latest.isCompletedExceptionally()
        || time.now() - askedAt >= KEPT_FOR.toMillis()) {
      askedAt = time.now();
      latest = pool.supply(this::discover);
    }
    return latest;
  }

  private OpenIdProvider discover() {
    ProviderHttp sender = http;
    if (sender == null) {
      sender = new ProviderHttp(ProviderHttp.TIMEOUT);
      http = sender;
    }
    try {
      OIDCProviderMetadata metadata =
          OIDCProviderMetadata.parse(
              sender
                  .fetch(
                      new OIDCProviderConfigurationRequest(new Issuer(settings.issuer()))
                          .toHTTPRequest())
                  .getBody());
      check(metadata);
      return new OpenIdProvider(settings, metadata, sender);
    } catch (IOException | ParseException | IllegalArgumentException e) {
      throw SignInFailure.provider("oidc.issuer gives no discovery document: " + e.getMessage());
    }
  }

  private void check(OIDCProviderMetadata metadata) {
    String issuer = metadata.getIssuer().getValue();
    // Some issuers end in a slash. From here on, the provider's own spelling counts.
    if (!issuer.replaceFirst("/$", "").equals(settings.issuer().toString())) {
      throw SignInFailure.provider(
          "oidc.issuer is " + settings.issuer() + ", but the provider calls itself " + issuer);
    }
    requireSecure("authorization_endpoint", metadata.getAuthorizationEndpointURI());
    requireSecure("token_endpoint", metadata.getTokenEndpointURI());
    requireSecure("jwks_uri", metadata.getJWKSetURI());
    if (metadata.getUserInfoEndpointURI() != null) {
      requireSecure("userinfo_endpoint", metadata.getUserInfoEndpointURI());
    }
  }

  private static void requireSecure(String name, @Nullable URI endpoint) {
    if (endpoint == null || !OidcDoor.Settings.isSecure(endpoint)) {
      throw SignInFailure.provider(
          "the provider's " + name + " must be an https address, not " + endpoint);
    }
  }
}
