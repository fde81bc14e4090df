package parlor.net.socket;

/** What a connection sends. It is asked, on the connection's loop, only as the socket drains. */
public interface Source {
  /** Writes one whole frame, or returns false if there is none now. */
  boolean next(Sink sink);

  /** The connection is gone, by either side's doing. It comes once, and as a task of its own. */
  void closed();
}
