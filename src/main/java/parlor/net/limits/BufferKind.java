package parlor.net.limits;

/** What the server keeps in memory because a client is slow. */
public enum BufferKind {
  /** What has come of an HTTP request. */
  REQUEST,
  /** Lines that are incomplete, or wait to be served. */
  LINES,
  /** Frames in an outbox. */
  FRAMES,
  /** Bytes that the socket has refused. */
  UNSENT
}
