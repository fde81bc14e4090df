package parlor.door.line.words;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import parlor.door.line.feed.ClientFeed;
import parlor.door.line.feed.ClientOutput;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ClientInfo;
import parlor.door.line.wire.LineError;
import parlor.door.line.wire.RequestLine;

/** A connection, as plain words need it. For its loop. */
public interface WordClient {
  ClientInfo caller();

  /** For any thread. */
  Executor loop();

  ClientOutput output();

  ClientFeed clientFeed();

  /**
   * Serves a request and sends nothing. It ends on the loop, and fails with a {@link LineError}.
   */
  CompletableFuture<Answer> request(RequestLine line);

  /** Closes the connection after the answer to the line that is being served. */
  void closeAfterAnswer();
}
