package parlor.games.dicechess;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import parlor.game.Notation;
import parlor.game.Position;

/** A turn is its moves on one line: {@code e2e4 g1-f3}, {@code e7e8=Q}, {@code O-O}. */
final class TurnNotation implements Notation {
  private static final Pattern MOVE =
      Pattern.compile(
          "\\G(?:move )?(?:([a-h][1-8])[-x ]?([a-h][1-8])(?:[= ]?([qrbn])(?![1-8]))?"
              + "|[o0]-[o0](-[o0])?)[,; ]*");

  @Override
  public Optional<ObjectNode> read(String typed, Position<?> position, int seat) {
    List<MatchResult> found = MOVE.matcher(typed).results().toList();
    if (found.isEmpty() || found.get(found.size() - 1).end() < typed.length()) {
      return Optional.empty();
    }
    ObjectNode action = Turn.action(Turn.PASS);
    ArrayNode moves = action.putArray("moves");
    found.forEach(move -> moves.add(uci(move, seat)));
    return Optional.of(action);
  }

  private static String uci(MatchResult move, int seat) {
    if (move.group(1) != null) {
      return move.group(1) + move.group(2) + Objects.toString(move.group(3), "");
    }
    String rank = seat == 0 ? "1" : "8";
    return "e" + rank + (move.group(4) == null ? "g" : "c") + rank;
  }

  @Override
  public List<String> prompt(Position<?> position, int seat) {
    return List.of(
        "Type your whole turn on one line, such as: "
            + Diagram.words(position.options(seat).findFirst().orElseThrow().path("moves")));
  }

  @Override
  public String help() {
    return "Type your whole turn on one line, each move as its two squares: e2e4 g1f3. Promote with"
        + " e7e8q, and castle with e1g1 or O-O.";
  }
}
