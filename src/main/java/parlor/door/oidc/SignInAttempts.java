package parlor.door.oidc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;
import parlor.base.Hashes;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.base.concurrent.ExpiringKeys;
import parlor.net.http.Request;

/**
 * Ties a callback to the browser that began the sign-in. An attempt's cookie, nonce and PKCE
 * verifier are keyed hashes of its state, so those that strangers begin take no memory. For any
 * thread.
 */
final class SignInAttempts {
  static final Duration LIFE = Duration.ofMinutes(10);

  /** Past this, a replay is left to the provider, which takes a code only once. */
  private static final int MAX_FINISHED = 10_000;

  /** A random part, and the date on which it expires. */
  private static final Pattern STATE = Pattern.compile("[0-9a-f]{32}-\\d{1,18}");

  /** One way to the provider and back. */
  record Attempt(String state, String nonce, String verifier, URI redirectUri) {}

  private final byte[] key = Tokens.randomHex(32).getBytes(UTF_8);
  private final Time time;
  private final ExpiringKeys finished;

  SignInAttempts(Time time) {
    this.time = time;
    finished = new ExpiringKeys(LIFE, MAX_FINISHED, time);
  }

  Attempt begin(Request request) {
    return attempt(Tokens.random() + "-" + (time.date() + LIFE.toMillis()), request);
  }

  /** The attempt that a callback names, if this browser began it and it is still open. */
  Optional<Attempt> find(Request callback) {
    return callback
        .query("state")
        .filter(STATE.asMatchPredicate())
        .filter(state -> hasCookie(callback, state))
        .filter(state -> time.date() < Long.parseLong(state.substring(state.indexOf('-') + 1)))
        .filter(state -> !finished.contains(state))
        .map(state -> attempt(state, callback));
  }

  /** For one that the provider has vouched for. False if it was finished before. */
  boolean finish(Attempt attempt) {
    return finished.add(attempt.state());
  }

  /** The {@code Set-Cookie} that goes with the redirect to the provider. */
  String setCookie(Attempt attempt) {
    return cookie(attempt, derive("cookie", attempt.state()), LIFE);
  }

  static String clearCookie(Attempt attempt) {
    return cookie(attempt, "", Duration.ZERO);
  }

  private static String cookie(Attempt attempt, String value, Duration life) {
    URI callback = attempt.redirectUri();
    return cookieName(attempt.state())
        + "="
        + value
        + "; Path="
        + callback.getRawPath()
        + "; Max-Age="
        + life.toSeconds()
        + "; HttpOnly; SameSite=Lax"
        + ("https".equals(callback.getScheme()) ? "; Secure" : "");
  }

  /** Each attempt has its own, so that two tabs do not overwrite each other's. */
  private static String cookieName(String state) {
    return "parlor-oidc-" + state.substring(0, 8);
  }

  private boolean hasCookie(Request callback, String state) {
    return MessageDigest.isEqual(
        derive("cookie", state).getBytes(UTF_8),
        callback.cookie(cookieName(state)).orElse("").getBytes(UTF_8));
  }

  private Attempt attempt(String state, Request request) {
    return new Attempt(
        state,
        derive("nonce", state),
        derive("verifier", state),
        URI.create(request.browserUrl() + OidcDoor.CALLBACK));
  }

  private String derive(String purpose, String state) {
    return HexFormat.of().formatHex(Hashes.hmac(key, (purpose + " " + state).getBytes(UTF_8)));
  }
}
