package parlor.door.line.wire;

/** Request lines that a person can copy. */
public final class Examples {
  public static final String HELLO_DATA = "{\"version\": 1, \"features\": [\"text\"]}";
  public static final String LOGIN_DATA = "{\"player\": \"Ada\"}";
  public static final String HELLO = "REQ 1 session.hello " + HELLO_DATA;
  public static final String LOGIN = "REQ 1 session.login " + LOGIN_DATA;
  public static final String LOGIN_BY_CODE = "REQ 1 session.login {\"code\": \"...\"}";
  public static final String READY = "REQ 1 lobby.ready";

  /** The same as {@link #LOGIN_BY_CODE}, for plain words. */
  public static final String SIGN_IN_WORDS =
      "To sign in, make a sign-in code on your account's page, then type code and that code.";

  private Examples() {}

  public static String subscribe(String game) {
    return "REQ 1 lobby.subscribe {\"game\": \"" + game + "\"}";
  }

  public static String play(String game) {
    return "REQ 1 lobby.play {\"game\": \"" + game + "\"}";
  }
}
