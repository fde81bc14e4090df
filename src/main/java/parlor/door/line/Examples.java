package parlor.door.line;

/** Request lines that a person can copy. */
final class Examples {
  static final String HELLO_DATA = "{\"version\": 1, \"features\": [\"text\"]}";
  static final String LOGIN_DATA = "{\"player\": \"Ada\"}";
  static final String HELLO = "REQ 1 session.hello " + HELLO_DATA;
  static final String LOGIN = "REQ 1 session.login " + LOGIN_DATA;
  static final String READY = "REQ 1 lobby.ready";

  private Examples() {}

  static String subscribe(String game) {
    return "REQ 1 lobby.subscribe {\"game\": \"" + game + "\"}";
  }

  static String play(String game) {
    return "REQ 1 lobby.play {\"game\": \"" + game + "\"}";
  }
}
