package parlor.game.display;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/**
 * A legal action as a person chooses it.
 *
 * @param label a few words for its button
 * @param picks what is picked on the board to play it, in order; none for a plain button
 */
public record Choice(String label, ObjectNode action, List<Pick> picks) {
  /**
   * A cell or a card.
   *
   * @param part its place in the board data
   */
  public record Pick(int part, String name) {}

  /** On a board whose first part is its grid. */
  public static Choice ofCell(String label, ObjectNode action, String cell) {
    return new Choice(label, action, List.of(new Pick(0, cell)));
  }
}
