package parlor.table;

import java.util.List;
import java.util.Optional;

/** What a table needs of the place in which it stands. */
interface Hall {
  Tables.Settings settings();

  Tables.Parts parts();

  default PlayTime time() {
    return parts().time();
  }

  /** Those who follow every table. */
  List<Watcher> watchers();

  /** The table of this match's mirror, while it is in memory. */
  Optional<Table> mirrorOf(Match match);

  long nextMatchId();

  /** Brings the lists up to date and runs {@code show}, so that whoever polls finds them agree. */
  void index(Change change, Runnable show);

  /** A live match now takes so much of the heap. */
  void resized(Table table, long bytes);

  void remove(Table table);
}
