package parlor.contest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import parlor.base.Hashes;

/** The seeds that follow from a duel's own. None of them gives away another, or the duel's. */
final class DuelSeeds {
  /** A bot can test a guess at the duel's seed against a commitment, so each guess is made slow. */
  private static final int STRETCH_ROUNDS = 50_000;

  private final byte[] key;

  DuelSeeds(long duelSeed) {
    PBEKeySpec seed =
        new PBEKeySpec(
            Long.toString(duelSeed).toCharArray(), "duel".getBytes(UTF_8), STRETCH_ROUNDS, 256);
    try {
      key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(seed).getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  String ofGame(int number) {
    return derive("game " + number);
  }

  String ofPair(int number) {
    return derive("pair " + number);
  }

  private String derive(String purpose) {
    return HexFormat.of().formatHex(Hashes.hmac(key, purpose.getBytes(UTF_8)));
  }
}
