package parlor.match;

import java.util.ArrayList;
import java.util.List;
import parlor.game.Ask;

/**
 * A question that stands.
 *
 * @param id the match's version when it was asked; no later question to this seat has it
 */
public record Question(long id, Ask ask) {
  public int seat() {
    return ask.seat();
  }

  /**
   * What stands once the rules ask this. One that is unchanged and was not answered keeps its id.
   */
  static List<Question> after(List<Question> before, int answered, List<Ask> asks, long version) {
    List<Question> next = new ArrayList<>(asks.size());
    for (Ask ask : asks) {
      long id = version;
      for (Question old : before) {
        id = old.seat() != answered && old.ask().equals(ask) ? old.id() : id;
      }
      next.add(new Question(id, ask));
    }
    return List.copyOf(next);
  }
}
