package parlor.game.display;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What people are told and shown of a game, apart from any match.
 *
 * @param sides what the seats are called, if anything
 * @param endings why a match that was played out is over, under {@code win} and {@code draw}
 * @param sample a view with board data that shows what the game is
 */
public record Presentation(
    RulesText rules, List<String> sides, Map<String, String> endings, @Nullable ObjectNode sample) {
  public static Presentation of(String rules) {
    return new Presentation(new RulesText(rules), List.of(), Map.of(), null);
  }
}
