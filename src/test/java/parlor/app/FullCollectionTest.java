package parlor.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;

class FullCollectionTest {
  @Test
  void itRunsWhileAnotherThreadCompresses() {
    AtomicBoolean done = new AtomicBoolean();
    Runnable compress =
        () -> {
          byte[] text = new byte[8_192];
          byte[] packed = new byte[8_192];
          while (!done.get()) {
            Deflater deflater = new Deflater(Deflater.BEST_SPEED);
            deflater.setInput(text);
            deflater.finish();
            deflater.deflate(packed);
            deflater.end();
          }
        };
    CompletableFuture<Void> busy = CompletableFuture.runAsync(compress);
    try {
      for (int round = 0; round < 5; round++) {
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        assertThat(FullCollection.run()).isTrue();
        assertThat(garbage.get()).isNull();
      }
    } finally {
      done.set(true);
      busy.join();
    }
  }
}
