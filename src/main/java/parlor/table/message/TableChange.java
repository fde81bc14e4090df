package parlor.table.message;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Question;

/**
 * What one commit did to a table. A start, an undo and a restart each come alone, with no events.
 *
 * @param before {@code null} for a table that has just opened; between two matches, the earlier one
 * @param events the new ones, in order. They carry their content, so no listener decodes them
 */
public record TableChange(
    @Nullable TableSnapshot before, TableSnapshot after, List<MatchEvent> events) {

  public Match match() {
    return after.match();
  }

  public boolean started() {
    return match().isStarted() && earlier().filter(Match::isStarted).isEmpty();
  }

  public boolean undone() {
    return earlier().filter(match -> match.undos() < match().undos()).isPresent();
  }

  public boolean restarted() {
    return earlier().filter(match -> match.restarts() < match().restarts()).isPresent();
  }

  /** The questions that did not stand before. */
  public List<Question> asked() {
    List<Question> asked = new ArrayList<>(match().questions());
    earlier().ifPresent(match -> asked.removeAll(match.questions()));
    return asked;
  }

  public boolean ended() {
    return match().isOver();
  }

  private Optional<Match> earlier() {
    return before != null && before.match().id() == match().id()
        ? Optional.of(before.match())
        : Optional.empty();
  }
}
