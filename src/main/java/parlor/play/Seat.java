package parlor.play;

import java.util.Optional;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.Question;
import parlor.table.CommandChecks;
import parlor.table.message.SeatId;
import parlor.table.message.TableSnapshot;

/** A seat that a caller holds, with its table as it stood when the seat was found. */
public record Seat(TableSnapshot snapshot, int number) {
  public Match match() {
    return snapshot.match();
  }

  public Player player() {
    return match().seats().get(number);
  }

  /** What a command names it by. */
  public SeatId id() {
    return SeatId.of(match(), number);
  }

  /**
   * The id of the question that stood for this seat at a version, if it still does. Others' events
   * raise the version while a question stands, and a client quotes the last that it saw.
   */
  public Optional<Long> questionAt(long version) {
    return match()
        .questionOf(number)
        .map(Question::id)
        .filter(asked -> asked <= version && version <= match().version());
  }

  /** Refuses, as its table would, an answer to any question but the one before this seat. */
  public void requireAsked(long quoted) {
    if (match().isOver()) {
      throw CommandChecks.over(match().id());
    }
    CommandChecks.playing(match(), number);
    CommandChecks.asked(match(), number, quoted);
  }
}
