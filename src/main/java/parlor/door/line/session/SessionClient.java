package parlor.door.line.session;

import java.util.concurrent.Executor;
import parlor.door.line.wire.ClientInfo;
import parlor.door.line.wire.CloseReason;

/** The connection that holds a session, as the session needs it. For any thread. */
public interface SessionClient {
  ClientInfo caller();

  Executor loop();

  /** Takes up a session that {@link LineSessions} has just given to it. For its loop. */
  void bind(LineSession session, Received received);

  /** Has it look for what is new. */
  void wake();

  /** Has a notice sent between two requests. */
  void post(LineSession.Posted notice);

  /** Closes it, after the answer that is under way. */
  void dismiss(CloseReason reason);
}
