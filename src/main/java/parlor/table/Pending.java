package parlor.table;

import java.util.ArrayList;
import java.util.List;
import parlor.game.Ask;

/**
 * A question that stands.
 *
 * @param id the match's version when it was asked; no later question to this seat has it
 */
public record Pending(long id, Ask ask) {
  public int seat() {
    return ask.seat();
  }

  /**
   * What stands once the rules ask this. One that is unchanged and was not answered keeps its id.
   */
  static List<Pending> after(List<Pending> before, int answered, List<Ask> asks, long version) {
    List<Pending> next = new ArrayList<>(asks.size());
    for (Ask ask : asks) {
      long id = version;
      for (Pending old : before) {
        id = old.seat() != answered && old.ask().equals(ask) ? old.id() : id;
      }
      next.add(new Pending(id, ask));
    }
    return List.copyOf(next);
  }
}
