package parlor.door.line.wire;

/**
 * Recognises what a terminal sends for a key that is no character: arrows, Home, Delete, function
 * keys, Alt with a key, and the brackets around a paste. People press Esc alone too, and erase the
 * end of an arrow's echo, so what does not end as a key does stays text. For one thread.
 */
final class KeySequences {
  /** The byte is no part of a key, or not yet known to be. */
  static final int TEXT = -1;

  private static final int ESCAPE = 0x1b;
  private static final int DEL = 0x7f;

  private enum State {
    NONE,
    ESCAPED,
    /** After {@code ESC [}, where a second {@code [} begins a function key of Linux's console. */
    INTRODUCED,
    PARAMETERS,
    /** In the rest of a character of several bytes that was typed with Alt. */
    CHARACTER
  }

  private State state = State.NONE;
  private int lengthBefore;

  /** Whether the next byte is of a key that is pressed with Alt. */
  boolean isAfterEscape() {
    return state == State.ESCAPED;
  }

  /** Gives {@link #TEXT}, or the length that the line has without this byte's key. */
  int read(int next, int length) {
    State before = state;
    state = State.NONE;
    if (next == ESCAPE) {
      state = State.ESCAPED;
      lengthBefore = length;
      return length;
    }
    boolean isOfKey =
        next > ' '
            && next != DEL
            && switch (before) {
              case NONE -> false;
              case ESCAPED -> afterEscape(next);
              case INTRODUCED, PARAMETERS -> inSequence(next, before);
              case CHARACTER -> inCharacter(next);
            };
    return isOfKey ? lengthBefore : TEXT;
  }

  /** Alt with a letter edits a line. Before there is one, or a digit, it was Esc alone. */
  private boolean afterEscape(int next) {
    if (next == '[' || next == 'O') {
      state = next == '[' ? State.INTRODUCED : State.PARAMETERS;
      return true;
    }
    if (lengthBefore == 0 || Character.isDigit(next)) {
      return false;
    }
    state = next >= 0xc0 ? State.CHARACTER : State.NONE;
    return true;
  }

  private boolean inSequence(int next, State before) {
    boolean isSecondBracket = before == State.INTRODUCED && next == '[';
    if (isSecondBracket || Character.isDigit(next) || next == ';') {
      state = State.PARAMETERS;
      return isSecondBracket;
    }
    return (next >= '@' && next <= 'Z') || "~^$".indexOf(next) >= 0;
  }

  private boolean inCharacter(int next) {
    state = (next & 0xc0) == 0x80 ? State.CHARACTER : State.NONE;
    return state == State.CHARACTER;
  }
}
