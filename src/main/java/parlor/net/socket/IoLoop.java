package parlor.net.socket;

import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import org.xnio.XnioIoThread;

/** An I/O thread, for handing it tasks from any thread. Once it has stopped they are dropped. */
public record IoLoop(XnioIoThread thread) implements Executor {
  @Override
  public void execute(Runnable task) {
    try {
      thread.execute(task);
    } catch (RejectedExecutionException stopping) {
      // It is closing its last sockets, and nobody is left to tell.
    }
  }
}
