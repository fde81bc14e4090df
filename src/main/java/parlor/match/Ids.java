package parlor.match;

import java.util.regex.Pattern;

/** Match and table ids as people see them: {@code m42} and {@code t7}. */
public final class Ids {
  /** What a malformed id is read as. Nothing has it, so it is simply not found. */
  public static final long NONE = 0;

  private static final Pattern ID = Pattern.compile("[mt][1-9][0-9]{0,17}");

  private Ids() {}

  public static String match(long id) {
    return "m" + id;
  }

  public static String table(long id) {
    return "t" + id;
  }

  public static long parseMatch(String text) {
    return parse("m", text);
  }

  public static long parseTable(String text) {
    return parse("t", text);
  }

  private static long parse(String prefix, String text) {
    return text.startsWith(prefix) && ID.matcher(text).matches()
        ? Long.parseLong(text.substring(1))
        : NONE;
  }
}
