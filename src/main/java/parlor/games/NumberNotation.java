package parlor.games;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import parlor.game.Notation;
import parlor.game.Position;

/**
 * A move is one number that the board shows.
 *
 * @param place what it is the number of, such as "cell"
 */
public record NumberNotation(String place, String help) implements Notation {
  private static final Pattern MOVE = Pattern.compile("(?:([a-z]+) )?(-?[0-9]{1,9})\\.?");

  @Override
  public Optional<ObjectNode> read(String typed, Position<?> position, int seat) {
    Matcher move = MOVE.matcher(typed);
    return move.matches()
            && (move.group(1) == null || List.of(place, "move").contains(move.group(1)))
        ? Optional.of(Actions.move(Integer.parseInt(move.group(2))))
        : Optional.empty();
  }

  @Override
  public List<String> prompt(Position<?> position, int seat) {
    List<ObjectNode> open = position.options(seat).toList();
    return List.of(
        "Type the number of a %s, such as: %s"
            .formatted(place, open.get(open.size() / 2).path("move").asText()));
  }
}
