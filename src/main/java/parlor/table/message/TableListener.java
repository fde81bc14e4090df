package parlor.table.message;

/**
 * Follows every table. It is called on a table's mailbox, so in order for each table and with no
 * gap, and it must only hand work on: never wait.
 */
public interface TableListener {
  /** Where a table stands that came through a restart. */
  default void recovered(TableSnapshot snapshot) {}

  void changed(TableChange change);

  /** Clocks may have been held or let go, with no change to their live match. */
  default void clocksChanged(TableSnapshot snapshot) {}

  /** Where a table stands between two changes, because someone has asked. */
  default void announced(TableSnapshot snapshot) {}

  /** The table has left the lists, and no more changes come. */
  default void closed(TableSnapshot last) {}
}
