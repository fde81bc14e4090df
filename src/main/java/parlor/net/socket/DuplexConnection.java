package parlor.net.socket;

import java.nio.ByteBuffer;

/** A connection that is read as well as written. For its loop alone. */
public interface DuplexConnection extends Connection {
  /** Takes a connection's input, on its loop. */
  interface Receiver {
    /** The buffer is used again after the call. */
    void received(ByteBuffer bytes);

    /** The client's FIN has arrived. It may still read, so the connection stays until it ends. */
    void endOfInput();

    /** A message has passed the bound of a transport that has messages. No more input comes. */
    default void messageTooLong() {}
  }

  void receive(Receiver receiver);

  /** Leaves further input in the socket, so that a client cannot send faster than it is served. */
  void pauseInput();

  void resumeInput();
}
