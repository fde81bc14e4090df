package parlor.door.oidc;

import static java.util.Objects.requireNonNullElse;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.OAuth2Error;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.Prompt;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.claims.UserInfo;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import parlor.account.signin.ProviderSignIns;
import parlor.door.oidc.SignInAttempts.Attempt;

/** The code flow with a provider that has been discovered. For any thread that may wait. */
final class OpenIdProvider {
  private final OIDCProviderMetadata metadata;
  private final ProviderHttp http;
  private final ClientAuthentication client;
  private final IDTokenValidator validator;

  OpenIdProvider(OidcDoor.Settings settings, OIDCProviderMetadata metadata, ProviderHttp http)
      throws MalformedURLException {
    this.metadata = metadata;
    this.http = http;
    ClientID id = new ClientID(settings.clientId());
    Secret secret = new Secret(settings.clientSecret());
    List<ClientAuthenticationMethod> offered =
        requireNonNullElse(metadata.getTokenEndpointAuthMethods(), List.of());
    client =
        offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_POST)
                && !offered.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC)
            ? new ClientSecretPost(id, secret)
            : new ClientSecretBasic(id, secret);
    // Only the provider's public keys count, whatever it offers: never "none", nor a shared secret.
    Set<JWSAlgorithm> algorithms = new HashSet<>(JWSAlgorithm.Family.RSA);
    algorithms.addAll(JWSAlgorithm.Family.EC);
    validator =
        new IDTokenValidator(
            metadata.getIssuer(),
            id,
            new JWSVerificationKeySelector<>(
                algorithms,
                // No thread of its own, and no pause: only the provider's tokens can name a new
                // key.
                JWKSourceBuilder.<SecurityContext>create(metadata.getJWKSetURI().toURL(), http)
                    .refreshAheadCache(false)
                    .rateLimited(false)
                    .build()),
            null);
  }

  /** Where the browser goes to sign in. It asks the provider nothing. */
  URI authorizationUrl(Attempt attempt, boolean switchAccount) {
    return new AuthenticationRequest.Builder(
            ResponseType.CODE,
            new Scope("openid", "email", "profile"),
            client.getClientID(),
            attempt.redirectUri())
        .endpointURI(metadata.getAuthorizationEndpointURI())
        .state(new State(attempt.state()))
        .nonce(new Nonce(attempt.nonce()))
        .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
        .prompt(switchAccount ? new Prompt(Prompt.Type.LOGIN) : null)
        .build()
        .toURI();
  }

  /** A callback's {@code iss}, which a provider that announces it must send (RFC 9207). */
  void checkIssuer(Optional<String> iss) {
    boolean right =
        iss.map(metadata.getIssuer().getValue()::equals)
            .orElse(!metadata.supportsAuthorizationResponseIssuerParam());
    if (!right) {
      throw SignInFailure.provider(
          "the callback's iss is " + iss.orElse("missing") + ", not " + metadata.getIssuer());
    }
  }

  /** Exchanges the code, and says whom the provider vouches for. */
  ProviderSignIns.Identity identify(Attempt attempt, String code) {
    OIDCTokens tokens = exchange(attempt, code);
    IDTokenClaimsSet claims = validate(tokens, attempt);
    boolean asksMore =
        !IdentityClaims.isComplete(claims) && metadata.getUserInfoEndpointURI() != null;
    return IdentityClaims.of(claims, asksMore ? userInfo(tokens, claims) : null);
  }

  private OIDCTokens exchange(Attempt attempt, String code) {
    AuthorizationCodeGrant grant =
        new AuthorizationCodeGrant(
            new AuthorizationCode(code),
            attempt.redirectUri(),
            new CodeVerifier(attempt.verifier()));
    try {
      HTTPResponse response =
          http.send(
              new TokenRequest.Builder(metadata.getTokenEndpointURI(), client, grant)
                  .build()
                  .toHTTPRequest());
      if (response.getStatusCode() != HTTPResponse.SC_OK) {
        throw refused(ErrorObject.parse(response));
      }
      return OIDCTokenResponse.parse(response).getOIDCTokens();
    } catch (IOException | ParseException e) {
      throw SignInFailure.provider("the token endpoint gave no tokens: " + e.getMessage());
    }
  }

  private static SignInFailure refused(ErrorObject error) {
    String cause =
        "the token endpoint answered " + error.getHTTPStatusCode() + " " + error.toJSONObject();
    if (OAuth2Error.INVALID_GRANT.equals(error)) {
      return new SignInFailure(SignInFailure.Word.EXPIRED, cause);
    }
    return SignInFailure.provider(
        OAuth2Error.INVALID_CLIENT.equals(error)
            ? "check oidc.client-id and oidc.client-secret: " + cause
            : cause);
  }

  private IDTokenClaimsSet validate(OIDCTokens tokens, Attempt attempt) {
    if (tokens.getIDToken() == null) {
      throw SignInFailure.provider("the token endpoint gave no ID token");
    }
    try {
      return validator.validate(tokens.getIDToken(), new Nonce(attempt.nonce()));
    } catch (BadJOSEException | JOSEException e) {
      throw SignInFailure.provider("the ID token is not valid: " + e.getMessage());
    }
  }

  private UserInfo userInfo(OIDCTokens tokens, IDTokenClaimsSet claims) {
    try {
      UserInfoRequest request =
          new UserInfoRequest(metadata.getUserInfoEndpointURI(), tokens.getAccessToken());
      UserInfo info = UserInfo.parse(http.fetch(request.toHTTPRequest()).getBody());
      if (!claims.getSubject().equals(info.getSubject())) {
        throw SignInFailure.provider("UserInfo has another sub than the ID token");
      }
      return info;
    } catch (IOException | ParseException e) {
      throw SignInFailure.provider("UserInfo gave no claims: " + e.getMessage());
    }
  }
}
