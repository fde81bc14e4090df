package parlor.table.message;

import java.util.List;
import java.util.Locale;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Question;
import parlor.match.Series;
import parlor.table.clock.Clocks;

/** A match and its clocks, as they are shown. All of it is durable. */
public record TableSnapshot(Match match, Clocks clocks) {
  /** What the match's table is doing. */
  public enum State {
    IDLE,
    LIVE,
    BETWEEN_GAMES,
    HALTED;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public State state() {
    if (!match.isStarted()) {
      return match.header().number() > 1 ? State.BETWEEN_GAMES : State.IDLE;
    }
    if (!match.isOver()) {
      return State.LIVE;
    }
    if (match.outcome().map(Outcome::halted).isPresent()) {
      return State.HALTED;
    }
    return Series.goesOn(match) ? State.BETWEEN_GAMES : State.IDLE;
  }

  /** Whether the table will play no more. */
  public boolean isDone() {
    return match.isOver() && state() != State.BETWEEN_GAMES;
  }

  /** The seats that are asked, but whose clocks stand. */
  public List<Integer> heldSeats() {
    return match.questions().stream()
        .map(Question::seat)
        .filter(seat -> !clocks.isRunning(seat))
        .toList();
  }

  /** The id of its table. */
  public long table() {
    return match.header().table();
  }

  /** Whether anyone may watch it being played now. */
  public boolean isLiveAndPublic() {
    return match.isLive() && !match.plan().isPrivate();
  }
}
