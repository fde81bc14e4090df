package parlor.app;

import java.util.Optional;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.store.Store;
import parlor.table.StartPolicy;

/** Whether there is room for something new, and whether the operator wants it. For any thread. */
final class AdmissionControl implements StartPolicy {
  private final Store store;
  private final HeapRoom heap;
  private volatile boolean draining;

  AdmissionControl(Store store, HeapRoom heap) {
    this.store = store;
    this.heap = heap;
  }

  /** No match starts any more. */
  void drain() {
    draining = true;
  }

  @Override
  public Optional<Refusal> whyNoStart() {
    if (draining) {
      return Optional.of(
          new Refusal(Code.UNAVAILABLE, "The server is about to stop, so no match can start now."));
    }
    if (!store.hasRoom()) {
      return Optional.of(
          Limit.DISK.refusal(
              Code.UNAVAILABLE, "The server is short of disk space, so no match can start now."));
    }
    return heapShortage();
  }

  Optional<Refusal> heapShortage() {
    return heap.isEnough()
        ? Optional.empty()
        : Optional.of(
            Limit.HEAP.reached(
                "The server's heap is nearly full, so it takes on nothing new just now.",
                HeapRoom.RETRY_AFTER));
  }

  void requireHeap() {
    heapShortage()
        .ifPresent(
            refusal -> {
              throw refusal;
            });
  }
}
