package parlor.door.line.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Turns bytes into lines, however they are split, as a terminal's user meant them. For one thread.
 */
public final class LineDecoder {
  static final int MAX_LINE_BYTES = 16 * 1024;

  private static final int INITIAL_BYTES = 128;
  private static final int LINE_OVERHEAD_BYTES = 64;
  private static final int CTRL_C = 0x03;
  private static final int CTRL_D = 0x04;
  private static final int CTRL_U = 0x15;
  private static final int CTRL_W = 0x17;
  private static final int DEL = 0x7f;

  // Telnet's commands, from RFC 854 and, for the end of file, RFC 1184.
  private static final int END_OF_FILE = 236;
  private static final int SUBNEGOTIATION_END = 240;
  private static final int INTERRUPT = 244;
  private static final int ARE_YOU_THERE = 246;
  private static final int ERASE_CHARACTER = 247;
  private static final int ERASE_LINE = 248;
  private static final int SUBNEGOTIATION = 250;
  private static final int WILL = 251;
  private static final int WONT = 252;
  private static final int DO = 253;
  private static final int DONT = 254;
  private static final int IAC = 255;

  /** After {@link #tooLong} or {@link #hungUp} nothing more comes. */
  public interface Listener {
    /** One that is not blank, without its line end. */
    void line(byte[] line);

    /** Bytes to send back, which refuse a telnet option. */
    void negotiate(byte[] refusal);

    /** The user wants to see that the server still runs. */
    void areYouThere();

    void tooLong();

    void hungUp();
  }

  private enum State {
    TEXT,
    COMMAND,
    OPTION,
    SUBNEGOTIATION,
    SUBNEGOTIATION_COMMAND,
    ENDED
  }

  private final boolean telnet;
  private final Listener listener;
  private final KeySequences keys = new KeySequences();
  private State state = State.TEXT;
  private byte[] line = new byte[INITIAL_BYTES];
  private int length;
  private int verb;
  private boolean sawText;

  public LineDecoder(boolean telnet, Listener listener) {
    this.telnet = telnet;
    this.listener = listener;
  }

  /** Whether anything but negotiation and white space has come. */
  public boolean sawText() {
    return sawText;
  }

  /** About the memory that the incomplete line takes, with so many of the last read's that wait. */
  public int heldBytes(int waitingLines) {
    return line.length
        + (waitingLines == 0 ? 0 : MAX_LINE_BYTES + LINE_OVERHEAD_BYTES * waitingLines);
  }

  public void feed(ByteBuffer bytes) {
    while (bytes.hasRemaining()) {
      int next = bytes.get() & 0xff;
      state =
          switch (state) {
            case TEXT -> telnet && next == IAC ? State.COMMAND : text(next);
            case COMMAND -> command(next);
            case OPTION -> option(next);
            case SUBNEGOTIATION -> next == IAC ? State.SUBNEGOTIATION_COMMAND : state;
            case SUBNEGOTIATION_COMMAND ->
                next == SUBNEGOTIATION_END ? State.TEXT : State.SUBNEGOTIATION;
            case ENDED -> state;
          };
    }
  }

  /** It completes telnet's last line. On a WebSocket, that is a message that broke off. */
  public void end() {
    if (state != State.ENDED) {
      if (telnet) {
        endLine();
      }
      state = hangUp();
    }
  }

  private State text(int next) {
    boolean withAlt = keys.isAfterEscape();
    int kept = keys.read(next, length);
    if (kept != KeySequences.TEXT) {
      length = kept;
      return State.TEXT;
    }
    switch (next) {
      // What follows a CR is then a blank line or a NUL, so no line end waits for its second half.
      case '\r', '\n' -> endLine();
      case '\b', DEL -> {
        if (withAlt) {
          eraseWord();
        } else {
          erase();
        }
      }
      case CTRL_W -> eraseWord();
      case CTRL_U -> length = 0;
      case CTRL_C, CTRL_D -> {
        return hangUp();
      }
      default -> {
        return next < ' ' && !isSpace(next) ? State.TEXT : append(next);
      }
    }
    return State.TEXT;
  }

  private State command(int next) {
    verb = next;
    return switch (next) {
      case IAC -> append(next);
      case WILL, WONT, DO, DONT -> State.OPTION;
      case SUBNEGOTIATION -> State.SUBNEGOTIATION;
      case INTERRUPT, END_OF_FILE -> hangUp();
      case ARE_YOU_THERE -> {
        listener.areYouThere();
        yield State.TEXT;
      }
      case ERASE_CHARACTER -> text('\b');
      case ERASE_LINE -> text(CTRL_U);
      default -> State.TEXT;
    };
  }

  private State option(int option) {
    if (verb == WILL || verb == DO) {
      listener.negotiate(
          new byte[] {(byte) IAC, (byte) (verb == WILL ? DONT : WONT), (byte) option});
    }
    return State.TEXT;
  }

  private State append(int next) {
    if (length == MAX_LINE_BYTES) {
      listener.tooLong();
      return State.ENDED;
    }
    if (length == line.length) {
      line = Arrays.copyOf(line, 2 * length);
    }
    line[length++] = (byte) next;
    sawText |= !isSpace(next);
    return State.TEXT;
  }

  /** A character is its first byte and up to three that continue it. */
  private void erase() {
    int first = length - 1;
    while (first > 0 && length - first < 4 && (line[first] & 0xc0) == 0x80) {
      first--;
    }
    length = first >= 0 && (line[first] & 0xc0) == 0xc0 ? first : Math.max(0, length - 1);
  }

  private void eraseWord() {
    while (length > 0 && isSpace(line[length - 1])) {
      length--;
    }
    while (length > 0 && !isSpace(line[length - 1])) {
      length--;
    }
  }

  private void endLine() {
    int start = 0;
    while (start < length && (isSpace(line[start]) || isByteOrderMark(start))) {
      start += isSpace(line[start]) ? 1 : 3;
    }
    if (start < length) {
      listener.line(Arrays.copyOfRange(line, start, length));
    }
    length = 0;
    if (line.length > INITIAL_BYTES) {
      line = new byte[INITIAL_BYTES];
    }
  }

  private boolean isByteOrderMark(int at) {
    return at + 3 <= length
        && line[at] == (byte) 0xef
        && line[at + 1] == (byte) 0xbb
        && line[at + 2] == (byte) 0xbf;
  }

  private static boolean isSpace(int next) {
    return next == ' ' || next == '\t';
  }

  private State hangUp() {
    listener.hungUp();
    return State.ENDED;
  }
}
