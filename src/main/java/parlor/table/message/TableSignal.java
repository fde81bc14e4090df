package parlor.table.message;

/** What a table may be told that adds nothing to its log, and so has no answer. */
public sealed interface TableSignal {
  long table();

  /** A seat's player was heard from, so a clock that has waited since an outage runs again. */
  record Seen(SeatId seat) implements TableSignal {
    @Override
    public long table() {
      return seat.table();
    }
  }

  /**
   * A bot's runner times the answer to this question, so the table lets no flag fall on it. While
   * the bot is {@code waiting} for a core, its clock is shown as standing.
   */
  record Timed(SeatId seat, long question, boolean waiting) implements TableSignal {
    @Override
    public long table() {
      return seat.table();
    }
  }

  /** A door has refused a seat's move that it could not read. */
  record Malformed(SeatId seat) implements TableSignal {
    @Override
    public long table() {
      return seat.table();
    }
  }

  /** Stops the clocks, or lets them run again. Moves still count. A restart forgets it. */
  record HoldClocks(long table, boolean hold) implements TableSignal {}

  /** Asks for {@link TableListener#announced}. */
  record Announce(long table) implements TableSignal {}

  /** Takes a table that is done out of memory. */
  record Close(long table) implements TableSignal {}
}
