package parlor.door.line;

import java.util.concurrent.Executor;

/** The connection that holds a session, as the session needs it. For any thread. */
interface SessionClient {
  Caller caller();

  Executor loop();

  /** Takes up a session that {@link Sessions} has just given to it. For its loop. */
  void bind(Session session, Received received);

  /** Has it look for what is new. */
  void wake();

  /** Has a notice sent between two requests. */
  void post(Session.Posted notice);

  /** Closes it, after the answer that is under way. */
  void dismiss(Farewell reason);
}
