package parlor.door.line.session;

import java.util.concurrent.Executor;
import parlor.door.line.wire.ClientInfo;
import parlor.door.line.wire.CloseReason;
import parlor.table.message.TableChange;

/** The connection that holds a session, as the session needs it. For any thread. */
public interface SessionClient {
  ClientInfo caller();

  Executor loop();

  /** Takes up a session that {@link LineSessions} has just given to it. For its loop. */
  void bind(LineSession session, Received received);

  /**
   * One of the matches that it plays or watches has changed. It is called on the table's mailbox.
   */
  void changed(TableChange change);

  /** Has it look for what else is new. */
  void wake();

  /** Has a notice sent between two requests. */
  void post(LineSession.Posted notice);

  /** Closes it, after the answer that is under way. */
  void dismiss(CloseReason reason);

  /** Whether a person types plain words on it. For its loop. */
  boolean speaksWords();
}
