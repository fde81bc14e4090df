package parlor.app;

import parlor.base.concurrent.Threads;
import parlor.net.Network;
import parlor.store.Store;

/**
 * Most of a start is the loading of classes. While the first thread migrates the database, a second
 * loads the libraries that the first needs next, in that order.
 */
public final class Preload {
  private Preload() {}

  public static void begin() {
    Threads.named("preload")
        .newThread(
            () -> {
              Store.preload();
              Meters.preload();
              Network.preload();
            })
        .start();
  }
}
