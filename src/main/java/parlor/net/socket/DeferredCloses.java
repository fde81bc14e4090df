package parlor.net.socket;

import io.undertow.util.WorkerUtils;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.xnio.IoUtils;
import org.xnio.StreamConnection;

/**
 * Closes the sockets whose clients have left, once no more are leaving. XNIO polls all ready
 * sockets at each close, so closing as a crowd leaves takes quadratic time. For one I/O thread.
 */
final class DeferredCloses {
  private static final ThreadLocal<DeferredCloses> OWN =
      ThreadLocal.withInitial(DeferredCloses::new);
  private static final int CLOSES_PER_TURN = 256;

  /** A steady stream of departures puts closing off for no more turns than this. */
  private static final int MAX_TURNS_WAITED = 50;

  private final Queue<StreamConnection> left = new ArrayDeque<>();
  private boolean moreCame;
  private int turnsWaited;

  private DeferredCloses() {}

  static void add(StreamConnection socket) {
    socket.getSourceChannel().suspendReads();
    socket.getSinkChannel().suspendWrites();
    DeferredCloses own = OWN.get();
    own.left.add(socket);
    if (own.left.size() == 1) {
      own.lookSoon();
    } else {
      own.moreCame = true;
    }
  }

  private void lookSoon() {
    WorkerUtils.executeAfter(left.element().getIoThread(), this::look, 1, TimeUnit.MILLISECONDS);
  }

  private void look() {
    if (!moreCame || ++turnsWaited > MAX_TURNS_WAITED) {
      for (int closed = 0; closed < CLOSES_PER_TURN && !left.isEmpty(); closed++) {
        IoUtils.safeClose(left.remove());
      }
    }
    moreCame = false;
    if (left.isEmpty()) {
      turnsWaited = 0;
    } else {
      lookSoon();
    }
  }
}
