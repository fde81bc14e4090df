package parlor.door.line.wire;

/**
 * Recognises what a terminal sends for a key that is no character: arrows, Home, Delete, function
 * keys, Alt with a key, and the brackets around a paste. For one thread.
 */
final class KeySequences {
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

  /** Whether the next byte is of a key that is pressed with Alt. */
  boolean isAfterEscape() {
    return state == State.ESCAPED;
  }

  /** Whether the byte belongs to a sequence. A control character ends one, and is no part of it. */
  boolean takes(int next) {
    State before = state;
    state = next == ESCAPE ? State.ESCAPED : State.NONE;
    if (next < ' ' || next == DEL) {
      return next == ESCAPE;
    }
    return switch (before) {
      case NONE -> false;
      case ESCAPED -> {
        state = afterEscape(next);
        yield true;
      }
      case INTRODUCED, PARAMETERS -> {
        // Any other byte is the last, since rxvt ends some keys in $.
        if ((next >= '0' && next <= '?') || (before == State.INTRODUCED && next == '[')) {
          state = State.PARAMETERS;
        }
        yield next < DEL;
      }
      case CHARACTER -> {
        state = (next & 0xc0) == 0x80 ? State.CHARACTER : State.NONE;
        yield state == State.CHARACTER;
      }
    };
  }

  private static State afterEscape(int next) {
    return switch (next) {
      case '[' -> State.INTRODUCED;
      case 'O' -> State.PARAMETERS;
      default -> next >= 0xc0 ? State.CHARACTER : State.NONE;
    };
  }
}
