package parlor.contest.stats;

/** How a duel stands. */
public enum DuelVerdict {
  /** The fixed number of games was played. */
  PLAYED,
  /** The test takes A's lead to be the higher of its two. */
  PASSED,
  FAILED,
  /** The test's games ran out. */
  UNDECIDED,
  /** Games are left to play. */
  STOPPED
}
