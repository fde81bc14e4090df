package parlor.base;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import com.ibm.icu.text.SpoofChecker;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Players' names, which are the same at every door. */
public final class Names {
  static final int MAX_LENGTH = 40;

  /** The apostrophes that keyboards and word processors make. */
  private static final String APOSTROPHES = "'`\u00b4\u2018\u2019";

  private static final String HYPHENS = "\u2010\u2011\u2013";

  /** What Catalan, Japanese, Hebrew and Tibetan write inside a name. */
  private static final String SEPARATORS = "\u00b7\u30fb\u05be\u05f3\u05f4\u0f0b";

  /** Persian and the Indic scripts need a joiner between two letters. */
  private static final Pattern ALLOWED =
      Pattern.compile(
          "(?:\\p{L}\\p{M}*(?:(?<!\\p{ASCII})[\u200c\u200d](?=\\p{L}))?|[\\p{Nd} _."
              + APOSTROPHES
              + HYPHENS
              + SEPARATORS
              + "-])*");

  private static final Pattern SPACES = Pattern.compile(" {2,}");

  private static final Pattern TOLD_APART = Pattern.compile("#\\d+$");

  /** Loaded with the first name that is compared. */
  private static final class Confusables {
    static final SpoofChecker TABLE = new SpoofChecker.Builder().build();

    /** A start compares thousands of names, and most need no normalising. */
    static final List<String> ASCII =
        IntStream.range(0, 128).mapToObj(Character::toString).map(TABLE::getSkeleton).toList();

    static String of(String name) {
      StringBuilder skeleton = new StringBuilder(name.length());
      for (int at = 0; at < name.length(); at++) {
        if (name.charAt(at) >= ASCII.size()) {
          return TABLE.getSkeleton(name);
        }
        skeleton.append(ASCII.get(name.charAt(at)));
      }
      return skeleton.toString();
    }
  }

  private Names() {}

  /** The name as it is shown, or a {@link Code#BAD_REQUEST} that says what is wrong with it. */
  public static String clean(String typed) {
    String name = tidy(typed);
    int length = name.codePointCount(0, name.length());
    if (length < 1 || length > MAX_LENGTH) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A name has 1 to " + MAX_LENGTH + " characters, and this one has " + length + ".");
    }
    Matcher allowed = ALLOWED.matcher(name);
    if (allowed.lookingAt() && allowed.end() < name.length()) {
      throw mayNotHold(name.codePointAt(allowed.end()));
    }
    for (int character : name.codePoints().toArray()) {
      if (isBlankLetter(character)) {
        throw mayNotHold(character);
      }
    }
    if (HiddenNames.looksLikeStandIn(name)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A name such as " + Spelling.quote(name) + " stands for a hidden one. Choose another.");
    }
    return name;
  }

  private static boolean isBlankLetter(int character) {
    return Character.isLetter(character)
        && UCharacter.hasBinaryProperty(character, UProperty.DEFAULT_IGNORABLE_CODE_POINT);
  }

  private static Refusal mayNotHold(int character) {
    return new Refusal(
        Code.BAD_REQUEST,
        String.format(
            Locale.ROOT,
            "A name may hold letters, digits, spaces, apostrophes, _, - and . but not %s (U+%04X).",
            Spelling.quote(Character.toString(character)),
            character));
  }

  /** Composed, with a plain space for each of any kind, and none at the ends. */
  private static String tidy(String typed) {
    char[] characters = typed.toCharArray();
    for (int at = 0; at < characters.length; at++) {
      if (Character.getType(characters[at]) == Character.SPACE_SEPARATOR) {
        characters[at] = ' ';
      }
    }
    return Normalizer.normalize(new String(characters).strip(), Normalizer.Form.NFC);
  }

  /**
   * Equal for all ways of typing one name: in any case, and with any kind of space, apostrophe or
   * hyphen. The store's index of players holds it, so it never changes for a name that is allowed.
   */
  public static String fold(String name) {
    return plain(name).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
  }

  private static String plain(String name) {
    char[] characters = tidy(name).toCharArray();
    for (int at = 0; at < characters.length; at++) {
      if (APOSTROPHES.indexOf(characters[at]) >= 0) {
        characters[at] = '\'';
      } else if (HYPHENS.indexOf(characters[at]) >= 0) {
        characters[at] = '-';
      }
    }
    return new String(characters);
  }

  /**
   * Two names look alike if they share one of these: the skeleton (UTS 39) in lower case, in upper
   * case, or as typed. One skeleton for all three would take Ian for Lan, by way of "lan".
   */
  public static List<String> skeletons(String name) {
    String lower = fold(name);
    return List.of(
        "l" + skeleton(lower).toLowerCase(Locale.ROOT),
        "u" + skeleton(lower.toUpperCase(Locale.ROOT)),
        "t" + skeleton(plain(name)));
  }

  private static String skeleton(String name) {
    String skeleton = Confusables.of(name).strip();
    return skeleton.contains("  ") ? SPACES.matcher(skeleton).replaceAll(" ") : skeleton;
  }

  public static boolean lookAlike(String one, String other) {
    return one.equals(other) || !Collections.disjoint(skeletons(one), skeletons(other));
  }

  /** The names, with {@code #2}, {@code #3} behind those that look like one that came before. */
  public static List<String> toldApart(List<String> names) {
    List<String> distinct = new ArrayList<>();
    // One name alone, as at a perpetual table, needs no table of look-alikes.
    boolean allSame = names.stream().distinct().count() == 1;
    List<List<String>> earlier = new ArrayList<>();
    for (String name : names) {
      List<String> own = allSame ? List.of(name) : skeletons(name);
      long count = 1 + earlier.stream().filter(other -> !Collections.disjoint(own, other)).count();
      earlier.add(own);
      distinct.add(count == 1 ? name : name + "#" + count);
    }
    return List.copyOf(distinct);
  }

  /** Without the number that {@link #toldApart} may have put behind it. */
  public static String unnumbered(String shown) {
    return TOLD_APART.matcher(shown).replaceFirst("");
  }
}
