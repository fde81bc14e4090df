package parlor.table;

import java.util.List;
import parlor.base.Heap;

/** Keeps a live match small, and reckons what it takes of the heap. */
final class MatchMemory {
  /** A log is in memory whole while it is filed or read back. */
  static final long MAX_LOG_BYTES = Math.min(Heap.BYTES / 16, 256 << 20);

  /** The log is compressed in runs of this length, which few short games ever reach. */
  private static final int BLOCK_BYTES = 8 << 10;

  /** The table, its places in the indexes and the game's state. */
  private static final int TABLE_BYTES = 4 << 10;

  /** The objects that stand for one entry, beside its text. */
  private static final int ENTRY_BYTES = 95;

  private static final int USUAL_TEXT_BYTES = 300;
  private static final int USUAL_COMPRESSED_BYTES = 40;

  /** A program's state is its last entry, as a tree. */
  private static final int TREE_GROWTH = 8;

  private MatchMemory() {}

  /** What a match of this game for so many usually takes by its end. */
  static long expected(Match match) {
    long steps = match.game().usualSteps(match.seats().size());
    return TABLE_BYTES
        + steps * (ENTRY_BYTES + USUAL_COMPRESSED_BYTES)
        + Math.min(steps * USUAL_TEXT_BYTES, BLOCK_BYTES / 2);
  }

  /** Whether the log has grown enough to be compressed and measured again. */
  static boolean isDue(Match before, Match after) {
    return after.logBytes() / BLOCK_BYTES > before.logBytes() / BLOCK_BYTES;
  }

  /** Compresses what is not yet, unless the whole log is short. For the match's one writer. */
  static void compress(Match match) {
    if (match.logBytes() < BLOCK_BYTES) {
      return;
    }
    List<Logged> fresh = match.logFrom(0).stream().dropWhile(Logged::isCompressed).toList();
    int start = 0;
    long bytes = 0;
    for (int end = 1; end <= fresh.size(); end++) {
      bytes += fresh.get(end - 1).heldBytes();
      if (bytes >= 2 * BLOCK_BYTES || end == fresh.size()) {
        Logged.compress(fresh.subList(start, end));
        start = end;
        bytes = 0;
      }
    }
  }

  /** What a match takes until it is measured again, or what it is expected to, if that is more. */
  static long measure(Match match) {
    if (match.logBytes() < BLOCK_BYTES) {
      return expected(match);
    }
    long entries = match.logFrom(0).stream().mapToLong(one -> ENTRY_BYTES + one.heldBytes()).sum();
    long state = TREE_GROWTH * match.logBytes() / match.logLength();
    return Math.max(expected(match), TABLE_BYTES + entries + state + BLOCK_BYTES);
  }
}
