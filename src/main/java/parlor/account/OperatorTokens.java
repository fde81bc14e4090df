package parlor.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.TimeUnit;
import parlor.base.Hashes;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.base.TypedCodes;

/**
 * What the operator gets in with: the server's token, and the console's links and tokens, which a
 * restart ends. For any thread.
 */
public final class OperatorTokens {
  public static final Duration LINK_LIFE = Duration.ofMinutes(15);
  public static final Duration CONSOLE_LIFE = Duration.ofHours(12);
  private static final int MAX_OF_A_KIND = 1_000;

  private final String hash;
  private final Cache<String, Boolean> links;
  private final Cache<String, Boolean> consoles;

  public OperatorTokens(String token, Time time) {
    hash = Tokens.hash(token);
    links = expiring(LINK_LIFE, time);
    consoles = expiring(CONSOLE_LIFE, time);
  }

  private static Cache<String, Boolean> expiring(Duration life, Time time) {
    return Caffeine.newBuilder()
        .ticker(() -> TimeUnit.MILLISECONDS.toNanos(time.now()))
        .executor(Runnable::run)
        .expireAfterWrite(life)
        .maximumSize(MAX_OF_A_KIND)
        .build();
  }

  /** Hashes are compared, so the time that it takes tells nothing of the token. */
  public boolean is(String token) {
    String shown = Tokens.hash(token);
    return hash.equals(shown) || consoles.getIfPresent(shown) != null;
  }

  /** A code that opens the console once. */
  public String newConsoleCode() {
    String code = TypedCodes.random(SignInLink.CODE_LENGTH);
    links.put(TypedCodes.hash(code), true);
    return code;
  }

  /** Whether it worked until now. */
  public boolean useConsoleCode(String code) {
    return links.asMap().remove(TypedCodes.hash(code)) != null;
  }

  /** What a browser keeps in place of the server's token. */
  public String newConsoleToken() {
    String token = Tokens.random();
    consoles.put(Tokens.hash(token), true);
    return token;
  }

  public void endConsole(String token) {
    consoles.invalidate(Tokens.hash(token));
  }

  /** A sign-in code that can be printed again, though the store has only its hash and the nonce. */
  public String codeFor(String nonce) {
    return TypedCodes.of(
        HexFormat.of().formatHex(Hashes.hmac(hash.getBytes(UTF_8), nonce.getBytes(UTF_8))),
        SignInLink.CODE_LENGTH);
  }
}
