package parlor.base;

import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The hashes that every Java runtime has. */
public final class Hashes {
  private static final ThreadLocal<Mac> HMAC = ThreadLocal.withInitial(Hashes::newHmac);

  private Hashes() {}

  /** Lower-case hex. */
  public static String sha256(byte[] data) {
    return HexFormat.of().formatHex(digest("SHA-256").digest(data));
  }

  /** The same, of all that is written. */
  public static String sha256(Consumer<OutputStream> writer) {
    MessageDigest digest = digest("SHA-256");
    writer.accept(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
    return HexFormat.of().formatHex(digest.digest());
  }

  /** For the WebSocket handshake, and no secret. */
  public static byte[] sha1(byte[] data) {
    return digest("SHA-1").digest(data);
  }

  private static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  public static byte[] hmac(byte[] key, byte[] data) {
    try {
      Mac mac = HMAC.get();
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      return mac.doFinal(data);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Mac newHmac() {
    try {
      return Mac.getInstance("HmacSHA256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
