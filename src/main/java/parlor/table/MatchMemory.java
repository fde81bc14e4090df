package parlor.table;

import java.util.List;
import parlor.base.Heap;
import parlor.match.EncodedEntry;
import parlor.match.Match;

/** Keeps a table's live match small, and reckons what it takes of the heap. For its mailbox. */
final class MatchMemory {
  /** A log is in memory whole while it is filed or read back. */
  static final long MAX_LOG_BYTES = Math.min(Heap.BYTES / 16, 256 << 20);

  /** The log is compressed in runs of this length, which few short games ever reach. */
  private static final int BLOCK_BYTES = 8 << 10;

  /** The table, its places in the indexes and a built-in game's state. */
  private static final int TABLE_BYTES = 4 << 10;

  /** The objects that stand for one entry, beside its text. */
  private static final int COMPRESSED_ENTRY_BYTES = 95;

  private static final int PLAIN_ENTRY_BYTES = 160;
  private static final int USUAL_TEXT_BYTES = 300;
  private static final int USUAL_COMPRESSED_BYTES = 40;

  /** A program's state comes with each entry, and the last is kept as a tree. */
  private static final int TREE_GROWTH = 8;

  /** A charge changes in such steps, so that few moves take the budget's lock. */
  private static final int PRECISION_BYTES = 1 << 10;

  private long id;
  private long expected;
  private int compressedEntries;
  private long compressedText;
  private long heldByBlocks;
  private long bytes;

  MatchMemory(Match match) {
    follow(match);
  }

  /** What a match of this game for so many usually takes by its end. */
  private static long expected(Match match) {
    long steps = match.game().usualSteps(match.seats().size());
    return TABLE_BYTES
        + (steps * USUAL_TEXT_BYTES < BLOCK_BYTES
            ? steps * (PLAIN_ENTRY_BYTES + USUAL_TEXT_BYTES)
            : steps * (COMPRESSED_ENTRY_BYTES + USUAL_COMPRESSED_BYTES) + BLOCK_BYTES / 2);
  }

  /** What the match takes, or what it is expected to if that is more. */
  long bytes() {
    return bytes;
  }

  /**
   * Takes in what the log has gained, or the table's next match. False if the charge is the same.
   */
  boolean follow(Match match) {
    long before = bytes;
    if (match.id() != id) {
      id = match.id();
      expected = expected(match);
      compressedEntries = 0;
      compressedText = 0;
      heldByBlocks = 0;
    }
    if (!match.isOver()) {
      reckon(match);
    }
    return bytes != before;
  }

  private void reckon(Match match) {
    if (match.logBytes() - compressedText >= BLOCK_BYTES) {
      compress(match.logFrom(compressedEntries));
      compressedEntries = match.logLength();
      compressedText = match.logBytes();
    }
    long plain =
        match.logBytes()
            - compressedText
            + (long) PLAIN_ENTRY_BYTES * (match.logLength() - compressedEntries);
    long state = TREE_GROWTH * Math.max(0, match.logBytes() / match.logLength() - PRECISION_BYTES);
    long taken = TABLE_BYTES + heldByBlocks + plain + state;
    bytes = Math.max(expected, (taken / PRECISION_BYTES + 1) * PRECISION_BYTES);
  }

  private void compress(List<EncodedEntry> entries) {
    int start = 0;
    long text = 0;
    for (int end = 1; end <= entries.size(); end++) {
      text += entries.get(end - 1).length();
      if (text >= 2 * BLOCK_BYTES || end == entries.size()) {
        heldByBlocks +=
            EncodedEntry.compress(entries.subList(start, end))
                + (long) COMPRESSED_ENTRY_BYTES * (end - start);
        start = end;
        text = 0;
      }
    }
  }
}
