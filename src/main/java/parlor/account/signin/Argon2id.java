package parlor.account.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;
import parlor.base.Tokens;

/** Hashes of passwords, as PHC strings. Each takes its memory for tens of milliseconds. */
final class Argon2id {
  /** OWASP's least, which the smallest server's heap has room for. */
  static final int MEMORY_KIB = 19 * 1024;

  private static final int PASSES = 2;
  private static final int SALT_BYTES = 16;
  private static final int HASH_BYTES = 32;
  private static final Pattern STORED =
      Pattern.compile("\\$argon2id\\$v=19\\$m=(\\d+),t=(\\d+),p=1\\$(.+)\\$.+");

  private Argon2id() {}

  static String hash(String password) {
    return hash(
        password, MEMORY_KIB, PASSES, HexFormat.of().parseHex(Tokens.randomHex(SALT_BYTES)));
  }

  /** With no hash it does the same work, so that its time tells nothing of the account. */
  static boolean matches(String password, @Nullable String stored) {
    Matcher parts = STORED.matcher(requireNonNullElse(stored, ""));
    String found =
        parts.matches()
            ? hash(
                password,
                Integer.parseInt(parts.group(1)),
                Integer.parseInt(parts.group(2)),
                Base64.getDecoder().decode(parts.group(3)))
            : hash(password);
    return stored != null && MessageDigest.isEqual(found.getBytes(UTF_8), stored.getBytes(UTF_8));
  }

  /** Normalised, since two keyboards may make one letter in two ways. */
  private static String hash(String password, int memoryKib, int passes, byte[] salt) {
    Argon2BytesGenerator generator = new Argon2BytesGenerator();
    generator.init(
        new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
            .withVersion(Argon2Parameters.ARGON2_VERSION_13)
            .withMemoryAsKB(memoryKib)
            .withIterations(passes)
            .withParallelism(1)
            .withSalt(salt)
            .build());
    byte[] hash = new byte[HASH_BYTES];
    generator.generateBytes(
        Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(UTF_8), hash);
    Base64.Encoder base64 = Base64.getEncoder().withoutPadding();
    return "$argon2id$v=19$m=%s,t=%s,p=1$%s$%s"
        .formatted(memoryKib, passes, base64.encodeToString(salt), base64.encodeToString(hash));
  }
}
