package parlor.base;

import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;

/** Secrets that people read out and type, in Crockford's base 32: no two letters look alike. */
public final class TypedCodes {
  private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final Pattern BEFORE_CODE = Pattern.compile("^.*[/#=]", Pattern.DOTALL);
  private static final Pattern NO_PART = Pattern.compile("[^\\p{L}\\p{N}]");
  private static final int GROUP = 4;

  private TypedCodes() {}

  /** Such as {@code K7M3-QX9P}. Each character has 5 bits. */
  public static String random(int characters) {
    return of(Tokens.randomHex(characters), characters);
  }

  /** The code that this secret stands for, with a character for each of its first bytes. */
  public static String of(String hex, int characters) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    StringBuilder code = new StringBuilder();
    for (int at = 0; at < characters; at++) {
      code.append(at > 0 && at % GROUP == 0 ? "-" : "")
          .append(ALPHABET.charAt(Byte.toUnsignedInt(bytes[at]) % ALPHABET.length()));
    }
    return code.toString();
  }

  /** The same for every way of typing one code, and for a link that ends in it. */
  public static String hash(String typed) {
    return Tokens.hash(characters(typed));
  }

  /** A typed code's own characters, without its dashes. */
  public static String characters(String typed) {
    String code = BEFORE_CODE.matcher(typed).replaceFirst("");
    return NO_PART
        .matcher(code)
        .replaceAll("")
        .toUpperCase(Locale.ROOT)
        .replace('O', '0')
        .replace('I', '1')
        .replace('L', '1');
  }

  /** A typed code as {@link #random} wrote it. */
  public static String tidy(String typed) {
    return characters(typed).replaceAll("(.{" + GROUP + "})(?=.)", "$1-");
  }
}
