package parlor.table.message;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;
import parlor.base.Refusal;
import parlor.match.Player;
import parlor.match.Question;
import parlor.match.conduct.Fault;
import parlor.match.conduct.Thought;

/**
 * What a table may be asked to add to its log. Its future succeeds once that is durable and shown,
 * before any listener is told; or it fails with a {@link Refusal}, and the command did nothing.
 */
public sealed interface TableCommand {
  long table();

  /** A command of one seat, which is meant for one match. */
  sealed interface OfSeat extends TableCommand {
    SeatId from();

    @Override
    default long table() {
      return from().table();
    }
  }

  /**
   * {@code quoted} is the {@link Question#id} that it answers, if the sender names one. The action
   * is the table's from here on, and nobody changes it. A bot that Parlor runs acts only with the
   * {@code thought} that its runner measured.
   */
  record Act(SeatId from, ObjectNode action, @Nullable Long quoted, @Nullable Thought thought)
      implements OfSeat {
    public Act(SeatId from, ObjectNode action, @Nullable Long quoted) {
      this(from, action, quoted, null);
    }
  }

  /** A bot loses by a fault, unless the question that it {@code quoted} is past. */
  record Fail(SeatId from, Fault fault, @Nullable Long quoted) implements OfSeat {}

  record Forfeit(SeatId from) implements OfSeat {}

  /** Goes back to the last question that this seat answered. */
  record Undo(SeatId from, @Nullable Long quoted) implements OfSeat {}

  /** Files a client seed. One that is late or repeated succeeds, and is ignored. */
  record Seed(SeatId from, String seed) implements OfSeat {}

  /**
   * The seat's player stayed away too long. The table sees it through whatever fails meanwhile, so
   * it is refused only if the seat has no match left to lose.
   */
  record Disconnect(SeatId from) implements OfSeat {}

  /**
   * Closes a table that still waits for players. It is refused once its first match has started.
   */
  record Cancel(SeatId from) implements OfSeat {}

  /** Uses an invite. */
  record Sit(long table, String inviteHash, Player player) implements TableCommand {}

  /** Ends the match as aborted, and with it the table's series. */
  record Abort(long table) implements TableCommand {}
}
