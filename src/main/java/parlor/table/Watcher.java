package parlor.table;

/**
 * Follows every table. It is called on a table's mailbox, so in order for each table and with no
 * gap, and it must only hand work on: never wait.
 */
public interface Watcher {
  /** Where a table stands that came through a restart. */
  default void recovered(Standing standing) {}

  void changed(Change change);

  /** Where a table stands between two changes, because someone has asked. */
  default void announced(Standing standing) {}

  /** The table has left the lists, and no more changes come. */
  default void closed(Standing last) {}
}
