package parlor.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A game program that always shows one view and asks seat 0, and tells each action that it gets.
 */
public final class FixedGame {
  private static final String SOURCE =
      """
      import json, sys
      game = json.load(open(sys.argv[1], encoding="utf-8"))
      for text in sys.stdin:
          asked = json.loads(text)
          reply = game["describe"]
          if asked["type"] != "describe":
              turn = asked.get("state", 0) + 1
              words = " ".join(str(value) for value in asked.get("action", {}).values())
              reply = {"state": turn, "views": {"public": game["view"]},
                       "events": [{"kind": "action", "line": "Got " + words}] if words else [],
                       "status": {"turn": turn, "asks": [
                           {"seat": 0, "prompt": "{0} to play", "options": game["options"]}]}}
          print(json.dumps({"id": asked["id"], **reply}), flush=True)
      """;

  private FixedGame() {}

  /** The setting that hosts it as {@code fixed}. Each argument is JSON. */
  public static String setting(Path folder, String describe, String view, String options)
      throws IOException {
    String game =
        "{\"describe\": %s, \"view\": %s, \"options\": %s}".formatted(describe, view, options);
    return "games.fixed.command='%s' '%s' '%s'"
        .formatted(
            Needs.program("python3"),
            Files.writeString(folder.resolve("fixed.py"), SOURCE),
            Files.writeString(folder.resolve("fixed.json"), game));
  }
}
