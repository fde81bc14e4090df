package parlor.table;

import java.util.Optional;
import parlor.match.Match;
import parlor.table.message.TableChange;

/** The lists that know of all tables, as one table needs them. For any thread. */
public interface TableIndex {
  long nextMatchId();

  /** The table of this match's mirror, while it is in memory. */
  Optional<Table> mirrorOf(Match match);

  /** It comes before the change is shown, so that whoever polls finds the lists agree with it. */
  void update(Table table, TableChange change);

  /** The table has shown that it will play no more. */
  void finished(Table table);

  /** A live match now takes so much of the heap. */
  void resized(Table table, long bytes);

  void remove(Table table);
}
