package parlor.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Secrets that stand for a right. Only their hashes are kept. */
public final class Tokens {
  private static final SecureRandom RANDOM = new SecureRandom();

  private Tokens() {}

  /** 32 hex digits. */
  public static String random() {
    return randomHex(16);
  }

  public static String randomHex(int bytes) {
    byte[] data = new byte[bytes];
    RANDOM.nextBytes(data);
    return HexFormat.of().formatHex(data);
  }

  /** The same token each time for this secret and purpose. It tells nothing of the secret. */
  public static String derive(String secret, String purpose) {
    return HexFormat.of()
        .formatHex(Hashes.hmac(secret.getBytes(UTF_8), purpose.getBytes(UTF_8)), 0, 16);
  }

  public static String hash(String token) {
    return Hashes.sha256(token.getBytes(UTF_8));
  }
}
