package parlor.games.program;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A program's requests that have no answer, and whose fault a failure is. For its own thread. */
final class RequestQueue {
  private static final int MAX_IN_FLIGHT = 256;
  private static final int MAX_FAILURES_CAUSED = 2;
  private static final int MAX_FAILED_STARTS_SEEN = 10;

  private final Deque<ProgramRequest<?>> waiting = new ArrayDeque<>();
  private final Deque<ProgramRequest<?>> inFlight = new ArrayDeque<>();

  void add(ProgramRequest<?> request) {
    waiting.add(request);
  }

  void addAll(List<ProgramRequest<?>> requests) {
    waiting.addAll(requests);
  }

  /** Suspects are at the head of the queue, and go one by one, so that blame is certain. */
  boolean maySend() {
    return !waiting.isEmpty()
        && (inFlight.isEmpty() || (inFlight.size() < MAX_IN_FLIGHT && !inFlight.element().suspect));
  }

  /** Counts the next one as sent. */
  ProgramRequest<?> send() {
    inFlight.add(waiting.remove());
    return inFlight.getLast();
  }

  /** The one that the next reply is to. */
  @Nullable ProgramRequest<?> oldestSent() {
    return inFlight.peek();
  }

  void answered() {
    inFlight.remove();
  }

  /** Those that were sent are the next to be sent. */
  void takeBack() {
    while (!inFlight.isEmpty()) {
      waiting.addFirst(inFlight.removeLast());
    }
  }

  /** The same after a failure, which counts against the oldest. */
  void blame() {
    if (!inFlight.isEmpty()) {
      inFlight.element().failuresCaused++;
    }
    inFlight.forEach(request -> request.suspect = true);
    takeBack();
  }

  List<ProgramRequest<?>> removeCulprits() {
    return remove(request -> request.failuresCaused >= MAX_FAILURES_CAUSED);
  }

  /** A program that does not start is no request's fault, but none waits for it for ever. */
  List<ProgramRequest<?>> countFailedStart() {
    waiting.forEach(request -> request.failedStartsSeen++);
    return remove(request -> request.failedStartsSeen >= MAX_FAILED_STARTS_SEEN);
  }

  List<ProgramRequest<?>> removeAll() {
    return remove(request -> true);
  }

  private List<ProgramRequest<?>> remove(Predicate<ProgramRequest<?>> hopeless) {
    List<ProgramRequest<?>> lost = waiting.stream().filter(hopeless).toList();
    waiting.removeIf(hopeless);
    return lost;
  }
}
