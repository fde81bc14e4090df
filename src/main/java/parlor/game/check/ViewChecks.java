package parlor.game.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import parlor.base.Json;
import parlor.game.Game;
import parlor.game.Position;
import parlor.game.Status;
import parlor.game.Viewer;

/**
 * Checks what each viewer is shown, over all matches of a check. A board that does not follow from
 * its view shows people what bots are not told, and most often that is a secret.
 */
final class ViewChecks {
  private static final int MAX_KEPT_CHARACTERS = 32 << 20;

  private final Map<String, String> boardsByView = new HashMap<>();
  private int keptCharacters;

  void check(Position<?> position, int seats, Set<Integer> out) {
    check(position, Viewer.PUBLIC, seats, out);
    check(position, Viewer.OMNISCIENT, seats, out);
    for (int seat = 0; seat < seats; seat++) {
      check(position, Viewer.at(seat), seats, out);
    }
  }

  private void check(Position<?> position, Viewer viewer, int seats, Set<Integer> out) {
    ObjectNode view = position.game().withBoardData(position.view(viewer));
    boolean isOnlyBoard = view.size() == 2;
    Status status = position.status();
    view.put("visibility", viewer.visibility())
        .put("turn", status.turn())
        .put("phase", status.phase())
        .put("active", status.active())
        .put("winner", status.winner());
    ArrayNode players = view.putArray("players");
    for (int seat = 0; seat < seats; seat++) {
      players.addObject().put("lost", out.contains(seat));
    }
    OutputChecks.checkPicture(position.game(), view);
    JsonNode board = view.remove(Game.BOARD_DATA);
    if (board != null && !isOnlyBoard) {
      compare(view.toString(), board.toString(), viewer);
    }
  }

  private void compare(String view, String board, Viewer viewer) {
    String before = boardsByView.get(view);
    if (before == null && keptCharacters < MAX_KEPT_CHARACTERS) {
      boardsByView.put(view, board);
      keptCharacters += view.length() + board.length();
    } else if (before != null && !before.equals(board) && !parts(before).equals(parts(board))) {
      throw new ContractViolation(
          ContractViolation.Kind.BOARD_DIFFERS,
          "in %s, \"%s\" %s. Draw it from the view alone, so that it can give no secret away"
              .formatted(
                  viewer.seat() == Viewer.NO_SEAT
                      ? "the view \"" + (viewer.omniscient() ? "all" : "public") + "\""
                      : "the view of seat " + viewer.seat(),
                  Game.BOARD_DATA,
                  OutputChecks.difference("", parts(before), parts(board))));
    }
  }

  private static JsonNode parts(String board) {
    return Json.object("{\"parts\": " + board + "}").path("parts");
  }
}
