package parlor.bench;

import java.io.IOException;

/** A lone person's moves against the house, in plain words and as requests with the same boards. */
final class TypedMoves extends WebSocket {
  private static final int MATCHES = 1_000;
  private static final String PLAY =
      "REQ 1 lobby.play {\"game\": \"connect4\", \"against\": \"house/random\"}";

  private final Loop loop;
  private String match = "";
  private String awaited = "";
  private boolean heard;

  private TypedMoves(Loop loop, Parlor parlor) {
    super(loop, parlor.port(), "/ws");
    this.loop = loop;
    loop.until("the WebSocket is open", () -> heard);
  }

  static void run(Setup setup, Loop loop, Report report) throws IOException {
    try (Parlor parlor = Parlor.start(setup)) {
      for (int round = -2; round < setup.rounds(); round++) {
        Report counted = round < 0 ? new Report() : report;
        try (TypedMoves person = new TypedMoves(loop, parlor);
            TypedMoves program = new TypedMoves(loop, parlor)) {
          person.type("name Ada" + round, "To play");
          counted.time(
              "play, three moves and resign, in plain words",
              MATCHES,
              unused -> person.playInWords());
          program.send("REQ 1 session.hello {\"version\": 1, \"features\": [\"text\"]}");
          program.type("REQ 2 session.login {\"player\": \"Bo" + round + "\"}", "RES 2 OK");
          counted.time("the same as requests", MATCHES, unused -> program.playInRequests());
        }
      }
    }
  }

  private String playInWords() {
    type("play connect4 random", "Your turn");
    for (int column = 0; column < 3; column++) {
      type(Integer.toString(column), "Your turn");
    }
    return type("resign", "To play again");
  }

  private String playInRequests() {
    type(PLAY, "Your turn");
    for (int column = 0; column < 3; column++) {
      type(
          "REQ 1 " + match + " game.action {\"type\": \"move\", \"move\": " + column + "}",
          "Your turn");
    }
    return type("REQ 1 " + match + " game.forfeit", "game.result");
  }

  private String type(String line, String answer) {
    awaited = answer;
    heard = false;
    send(line);
    loop.until("\"" + line + "\" is answered", () -> heard);
    return answer;
  }

  @Override
  void opened() {
    heard = true;
  }

  @Override
  void received(String line) {
    if (line.startsWith("EVT m")) {
      match = line.split(" ", 3)[1];
    }
    heard |= line.contains(awaited);
  }
}
