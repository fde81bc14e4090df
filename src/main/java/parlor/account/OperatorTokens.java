package parlor.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.HexFormat;
import parlor.base.Hashes;
import parlor.base.Time;
import parlor.base.Tokens;
import parlor.base.TypedCodes;
import parlor.base.concurrent.ExpiringKeys;

/**
 * What the operator gets in with: the server's token, and the console's links and tokens, which a
 * restart ends. For any thread.
 */
public final class OperatorTokens {
  public static final Duration LINK_LIFE = Duration.ofMinutes(15);
  public static final Duration CONSOLE_LIFE = Duration.ofHours(12);
  private static final int MAX_OF_A_KIND = 1_000;

  private final String hash;
  private final ExpiringKeys links;
  private final ExpiringKeys consoles;

  public OperatorTokens(String token, Time time) {
    hash = Tokens.hash(token);
    links = new ExpiringKeys(LINK_LIFE, MAX_OF_A_KIND, time);
    consoles = new ExpiringKeys(CONSOLE_LIFE, MAX_OF_A_KIND, time);
  }

  /** Hashes are compared, so the time that it takes tells nothing of the token. */
  public boolean is(String token) {
    String shown = Tokens.hash(token);
    return hash.equals(shown) || consoles.contains(shown);
  }

  /** A code that opens the console once. */
  public String newConsoleCode() {
    String code = TypedCodes.random(SignInLink.CODE_LENGTH);
    links.add(TypedCodes.hash(code));
    return code;
  }

  /** Whether it worked until now. */
  public boolean useConsoleCode(String code) {
    return links.remove(TypedCodes.hash(code));
  }

  /** What a browser keeps in place of the server's token. */
  public String newConsoleToken() {
    String token = Tokens.random();
    consoles.add(Tokens.hash(token));
    return token;
  }

  public void endConsole(String token) {
    consoles.remove(Tokens.hash(token));
  }

  /** A sign-in code that can be printed again, though the store has only its hash and the nonce. */
  public String codeFor(String nonce) {
    return TypedCodes.of(
        HexFormat.of().formatHex(Hashes.hmac(hash.getBytes(UTF_8), nonce.getBytes(UTF_8))),
        SignInLink.CODE_LENGTH);
  }
}
