package parlor.table;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import parlor.match.EncodedEntry;
import parlor.match.Match;
import parlor.match.record.Archive;

/** Where matches are written. */
public interface Journal {
  /**
   * Entries for one match.
   *
   * @param after the match once they are added
   * @param position of the first of them in the match's log
   */
  record Append(Match after, int position) {
    public List<EncodedEntry> entries() {
      return after.logFrom(position);
    }
  }

  /**
   * What a start finds.
   *
   * @param logs of the matches that have not ended, each decoded when it is asked for, on any
   *     thread
   */
  record Recovered(List<Supplier<List<EncodedEntry>>> logs, long lastMatch, long lastTable) {}

  /** It blocks, so it is for the start. */
  Recovered recover();

  /**
   * Writes all of them or none, and never blocks. The future succeeds once they are durable, and a
   * match that has ended is then in the {@link Archive}. It fails only if nothing was written:
   * while that is not known, it waits.
   */
  CompletableFuture<Void> commit(List<Append> appends);
}
