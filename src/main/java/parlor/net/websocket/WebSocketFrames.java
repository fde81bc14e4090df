package parlor.net.websocket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.undertow.websockets.core.CloseMessage;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/**
 * The frames of RFC 6455, with no extension. It hands on a client's messages as they arrive, each
 * with a line feed behind it, so that none is buffered whole. For one thread.
 */
final class WebSocketFrames {
  static final int MAX_MESSAGE_BYTES = 64 * 1024;

  static final int TEXT = 1;
  static final int CLOSE = 8;
  static final int PING = 9;
  static final int PONG = 10;
  private static final int CONTINUATION = 0;
  private static final int BINARY = 2;

  private static final int FINAL = 0x80;
  private static final int RESERVED = 0x70;
  private static final int OPCODE = 0x0f;
  private static final int MASKED = 0x80;
  private static final int MAX_SHORT_LENGTH = 125;
  private static final int TWO_BYTE_LENGTH = 126;
  private static final int EIGHT_BYTE_LENGTH = 127;
  private static final int MASK_BYTES = 4;
  private static final int NO_MESSAGE = -1;
  private static final byte[] NOTHING = new byte[0];

  interface Listener {
    /** The next part of a message. */
    void data(ByteBuffer bytes);

    void pinged(byte[] payload);

    /** Once for a message past the bound, whose rest is dropped. */
    void tooLong();

    /** A Close frame, with the code to answer it with. Nothing more comes. */
    void closing(int code);

    /** The client has broken the protocol, as this code tells it. Nothing more comes. */
    void failed(int code);
  }

  private final Listener listener;
  private int headBytes;
  private int lengthBytes;
  private int flags;
  private int mask;

  /** How much of the frame's payload is still to come. */
  private long length;

  /** A control frame's payload so far, or else nothing. */
  private byte[] control = NOTHING;

  /** The start of a character whose end has yet to come. */
  private byte[] begun = NOTHING;

  private int messageType = NO_MESSAGE;
  private long messageBytes;
  private boolean ended;

  WebSocketFrames(Listener listener) {
    this.listener = listener;
  }

  /** A server's frame, with the first {@code length} bytes of the payload. */
  static byte[] encode(int opcode, byte[] payload, int length) {
    int extraBytes = length <= MAX_SHORT_LENGTH ? 0 : length <= Character.MAX_VALUE ? 2 : 8;
    ByteBuffer frame = ByteBuffer.allocate(2 + extraBytes + length).put((byte) (FINAL | opcode));
    switch (extraBytes) {
      case 0 -> frame.put((byte) length);
      case 2 -> frame.put((byte) TWO_BYTE_LENGTH).putChar((char) length);
      default -> frame.put((byte) EIGHT_BYTE_LENGTH).putLong(length);
    }
    return frame.put(payload, 0, length).array();
  }

  void feed(ByteBuffer input) {
    while (input.hasRemaining() && !ended) {
      if (!hasHead()) {
        readHead(input.get() & 0xff);
      }
      if (hasHead() && !ended) {
        readPayload(input);
      }
    }
  }

  private boolean hasHead() {
    return headBytes == 2 + lengthBytes + MASK_BYTES;
  }

  private void readHead(int next) {
    if (headBytes == 0) {
      flags = next;
    } else if (headBytes == 1) {
      int code = next & ~MASKED;
      lengthBytes = code == EIGHT_BYTE_LENGTH ? 8 : code == TWO_BYTE_LENGTH ? 2 : 0;
      length = lengthBytes == 0 ? code : 0;
      if ((next & MASKED) == 0 || !isInPlace()) {
        fail(CloseMessage.PROTOCOL_ERROR);
      }
    } else if (headBytes < 2 + lengthBytes) {
      length = length << 8 | next;
      if (length < 0) {
        fail(CloseMessage.PROTOCOL_ERROR);
      }
    } else {
      mask = mask << 8 | next;
    }
    headBytes++;
  }

  private boolean isInPlace() {
    return (flags & RESERVED) == 0
        && switch (flags & OPCODE) {
          case TEXT, BINARY -> messageType == NO_MESSAGE;
          case CONTINUATION -> messageType != NO_MESSAGE;
          case CLOSE, PING, PONG -> (flags & FINAL) != 0 && lengthBytes == 0;
          default -> false;
        };
  }

  private void readPayload(ByteBuffer input) {
    int count = (int) Math.min(length, input.remaining());
    length -= count;
    headBytes = length == 0 ? 0 : headBytes;
    if ((flags & OPCODE) < CLOSE) {
      readData(input, count, length == 0 && (flags & FINAL) != 0);
      return;
    }
    byte[] payload = unmask(control, input, count, 0).array();
    control = length == 0 ? NOTHING : payload;
    if (length == 0 && (flags & OPCODE) == PING) {
      listener.pinged(payload);
    } else if (length == 0 && (flags & OPCODE) == CLOSE) {
      close(ByteBuffer.wrap(payload));
    }
  }

  private void readData(ByteBuffer input, int count, boolean last) {
    messageType = (flags & OPCODE) == CONTINUATION ? messageType : flags & OPCODE;
    ByteBuffer data = unmask(begun, input, count, 1);
    if (last) {
      data.put((byte) '\n');
    }
    int whole = messageType == TEXT ? wholeCharacters(data.flip()) : data.flip().limit();
    if (whole < 0) {
      fail(CloseMessage.MSG_CONTAINS_INVALID_DATA);
      return;
    }
    begun = whole == data.limit() ? NOTHING : new byte[data.limit() - whole];
    data.get(whole, begun);
    boolean wasTooLong = messageBytes > MAX_MESSAGE_BYTES;
    messageBytes += count;
    if (messageBytes <= MAX_MESSAGE_BYTES) {
      listener.data(data.limit(whole));
    } else if (!wasTooLong) {
      listener.tooLong();
    }
    if (last) {
      messageType = NO_MESSAGE;
      messageBytes = 0;
    }
  }

  /** What came before, then so many bytes of the input, with room for a few more. */
  private ByteBuffer unmask(byte[] before, ByteBuffer input, int count, int room) {
    ByteBuffer plain = ByteBuffer.allocate(before.length + count + room).put(before);
    for (int done = 0; done < count; done++) {
      mask = Integer.rotateLeft(mask, 8);
      plain.put((byte) (input.get() ^ mask));
    }
    return plain;
  }

  /** Where the last whole character ends, or -1 if the bytes cannot be UTF-8. */
  private static int wholeCharacters(ByteBuffer bytes) {
    ByteBuffer rest = bytes.duplicate();
    CharBuffer text = CharBuffer.allocate(rest.remaining());
    return UTF_8.newDecoder().decode(rest, text, false).isError() ? -1 : rest.position();
  }

  private void close(ByteBuffer payload) {
    int code = payload.limit() < 2 ? CloseMessage.NORMAL_CLOSURE : payload.getChar();
    if (payload.limit() == 1 || !isSendable(code)) {
      fail(CloseMessage.PROTOCOL_ERROR);
    } else if (wholeCharacters(payload) != payload.limit()) {
      fail(CloseMessage.MSG_CONTAINS_INVALID_DATA);
    } else {
      ended = true;
      listener.closing(code);
    }
  }

  /** By section 7.4, and IANA's registry for 1012 to 1014. */
  private static boolean isSendable(int code) {
    return (code >= 1000 && code <= 1003)
        || (code >= 1007 && code <= 1014)
        || (code >= 3000 && code <= 4999);
  }

  private void fail(int code) {
    ended = true;
    listener.failed(code);
  }
}
