package parlor.door.line.wire;

/**
 * The numbers of the {@code seq} feature. One holds its match's id, the match's version, and a
 * count within that version, so it says by itself what a client has seen, also after a restart of
 * the server: 4200003001 is in version 3 of m42.
 */
public final class Seq {
  private static final long PER_VERSION = 1_000;
  private static final long PER_MATCH = 100_000 * PER_VERSION;

  private Seq() {}

  /** Below every seq of this match. */
  public static long before(long match) {
    return match * PER_MATCH;
  }

  public static long match(long seq) {
    return seq / PER_MATCH;
  }

  public static long version(long match, long seq) {
    return Math.floorDiv(seq - before(match), PER_VERSION);
  }

  /** What quotes the question that stood at this version. */
  public static long at(long match, long version) {
    return before(match) + version * PER_VERSION;
  }

  /** The seq after {@code last} for news of this version. It never claims a later version. */
  public static long next(long match, long last, long version) {
    long floor = at(match, Math.max(version, version(match, last)));
    return Math.min(Math.max(last + 1, floor), floor + PER_VERSION - 1);
  }
}
