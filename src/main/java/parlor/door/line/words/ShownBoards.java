package parlor.door.line.words;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import parlor.base.Time;
import parlor.match.Match;
import parlor.match.Question;
import parlor.match.Views;
import parlor.play.Seat;

/**
 * Which of their own boards a person was shown last, and so what a typed move was meant for. For
 * the connection's loop.
 */
final class ShownBoards {
  /** A line that ends this soon after its question was replaced was begun for the old one. */
  private static final Duration TYPING = Duration.ofSeconds(3);

  /**
   * How things stood when a line came in.
   *
   * @param starts how many matches the person had started
   * @param hasty whether they had no time to see that their question was replaced
   */
  record Stamp(@Nullable Seat board, int starts, boolean hasty) {}

  private final Time time;
  private @Nullable Seat board;
  private int starts;
  private boolean answered;

  /** Whether a question went away unanswered, and the person has typed nothing since. */
  private boolean interrupted;

  private long askedAt;

  ShownBoards(Time time) {
    this.time = time;
  }

  static boolean isAsked(Seat seat) {
    return seat.match().questionOf(seat.number()).isPresent();
  }

  void shown(Seat next) {
    if (board != null && isAsked(board)) {
      if (isSameQuestion(board, next)) {
        board = next;
        return;
      }
      interrupted |= !answered;
    }
    board = next;
    answered = false;
    askedAt = time.now();
  }

  /** A program may list other options under a question that stands. */
  private static boolean isSameQuestion(Seat one, Seat other) {
    return one.match().id() == other.match().id()
        && questionId(one).equals(questionId(other))
        && (one.match().version() == other.match().version()
            || options(one).equals(options(other)));
  }

  private static Optional<Long> questionId(Seat seat) {
    return seat.match().questionOf(seat.number()).map(Question::id);
  }

  private static Optional<? extends List<?>> options(Seat seat) {
    return Views.options(seat.match(), seat.number());
  }

  /** The last one, which may be of a match that is over. */
  Optional<Seat> last() {
    return Optional.ofNullable(board);
  }

  Optional<Seat> live() {
    return last().filter(seat -> !seat.match().isOverFor(seat.number()));
  }

  /** The person has moved, undone or resigned, and so expects a change. */
  void answered() {
    answered = true;
  }

  /** The person has asked for a board, so the next one is theirs whatever they saw before. */
  void turnAway() {
    board = null;
  }

  /** The lines that came behind the one that started a match are meant for that match. */
  void started() {
    starts++;
  }

  Stamp stamp() {
    Stamp stamp = new Stamp(board, starts, interrupted && time.now() - askedAt < TYPING.toMillis());
    interrupted = false;
    return stamp;
  }

  /** Whether a line was meant for this match. */
  boolean isForMatch(Stamp stamp, Match match) {
    return !stamp.hasty()
        && (stamp.board() == null
            || stamp.starts() != starts
            || stamp.board().match().id() == match.id());
  }

  /** Whether a move means on this board what it meant when it was typed. */
  boolean isForBoard(Stamp stamp, Seat now, String typed) {
    return now.match().game().notation().mayBeTypedAhead(typed)
        ? isForMatch(stamp, now.match())
        : !stamp.hasty() && stamp.board() != null && isSameQuestion(stamp.board(), now);
  }
}
