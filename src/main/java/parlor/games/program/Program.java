package parlor.games.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Json;
import parlor.base.Time;
import parlor.base.concurrent.Threads;
import parlor.game.Referee;
import parlor.game.check.ContractViolation;
import parlor.games.ReplyPart;

/**
 * Keeps a game's program running, and pairs its replies with the requests, which are pipelined. Its
 * public methods are for any thread; all its state belongs to one thread of its own.
 */
final class Program implements ProgramProcess.Listener {
  static final Duration ANSWER_LIMIT = Duration.ofSeconds(5);
  static final Duration START_LIMIT = Duration.ofSeconds(15);

  private static final Logger LOG = LoggerFactory.getLogger(Program.class);
  private static final int MAX_IN_FLIGHT = 256;
  private static final int MAX_UNANSWERED = 100_000;
  private static final int MAX_FAILURES_CAUSED = 2;
  private static final int MAX_FAILED_STARTS_SEEN = 10;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  private final String name;
  private final List<String> command;
  private final Referee.OnFailure onFailure;
  private final Time time;
  private final ExecutorService thread;
  private final AtomicLong ids = new AtomicLong();
  private final AtomicInteger unanswered = new AtomicInteger();
  private final AtomicInteger generation = new AtomicInteger();
  private final CompletableFuture<ReplyPart> description = new CompletableFuture<>();
  private volatile Runnable onNewGeneration = () -> {};
  private volatile boolean closed;

  private final Deque<ProgramRequest<?>> waiting = new ArrayDeque<>();
  private final Deque<ProgramRequest<?>> inFlight = new ArrayDeque<>();
  private @Nullable ProgramProcess child;
  private boolean ready;
  private int failuresInARow;
  private long deadline;
  private Time.Timer alarm = Time.Timer.NONE;

  Program(String name, List<String> command, Referee.OnFailure onFailure, Time time) {
    this.name = name;
    this.command = command;
    this.onFailure = onFailure;
    this.time = time;
    this.thread = Threads.pool("game-" + name, 1);
  }

  /** Starts the program. Gives its reply to {@code describe}, or fails and tries no more. */
  CompletableFuture<ReplyPart> start() {
    post(this::launch);
    return description;
  }

  <T> CompletableFuture<T> ask(ObjectNode body, Function<ReplyPart, T> reader) {
    ProgramRequest<T> request = new ProgramRequest<>(ids.incrementAndGet(), body, reader);
    request.answer.whenComplete((answer, failure) -> unanswered.decrementAndGet());
    if (unanswered.incrementAndGet() > MAX_UNANSWERED) {
      request.answer.completeExceptionally(failure("too many requests wait for it"));
    } else {
      post(
          () -> {
            waiting.add(request);
            sendWaiting();
          });
    }
    return request.answer;
  }

  int unanswered() {
    return unanswered.get();
  }

  int generation() {
    return generation.get();
  }

  void onNewGeneration(Runnable listener) {
    onNewGeneration = listener;
  }

  /** Requests stay unanswered: failing them would restart matches because the server stops. */
  synchronized void close() {
    if (!closed) {
      closed = true;
      CompletableFuture.runAsync(this::stopChild, thread).join();
      thread.shutdown();
    }
  }

  private void stopChild() {
    alarm.cancel();
    if (child != null) {
      child.stop();
    }
  }

  private void post(Runnable task) {
    thread.execute(
        () -> {
          if (!closed) {
            task.run();
          }
        });
  }

  private void launch() {
    try {
      child = new ProgramProcess(name, command, thread, this);
    } catch (IOException e) {
      fail(failure(String.valueOf(e.getMessage())));
      return;
    }
    ProgramRequest<ReplyPart> greeting =
        new ProgramRequest<>(
            ids.incrementAndGet(), Json.object().put("type", "describe"), reply -> reply);
    greeting.answer.thenAccept(
        reply -> {
          ready = true;
          setAlarm(ANSWER_LIMIT);
          description.complete(reply);
        });
    inFlight.add(greeting);
    deadline = time.now() + START_LIMIT.toMillis();
    setAlarm(START_LIMIT);
    child.send(greeting.body);
  }

  private void sendWaiting() {
    while (child != null && ready && !waiting.isEmpty() && hasRoom()) {
      if (inFlight.isEmpty()) {
        deadline = time.now() + ANSWER_LIMIT.toMillis();
      }
      ProgramRequest<?> request = waiting.remove();
      inFlight.add(request);
      child.send(request.body);
    }
  }

  /** Suspects are at the head of the queue, and go one by one, so that blame is certain. */
  private boolean hasRoom() {
    return inFlight.isEmpty() || (inFlight.size() < MAX_IN_FLIGHT && !inFlight.element().suspect);
  }

  @Override
  public void printed(ProgramProcess from, byte[] line) {
    if (closed || from != child) {
      return;
    }
    Runnable answer;
    try {
      ReplyPart reply = ReplyPart.parse(line);
      if (inFlight.isEmpty()) {
        throw ContractViolation.malformed("it printed a reply that nothing asked for");
      }
      answer = inFlight.element().read(reply);
    } catch (RuntimeException e) {
      fail(ContractViolation.of(e));
      return;
    }
    inFlight.remove();
    // The time runs from when a request is next in line, so that a long queue is no failure.
    deadline = time.now() + ANSWER_LIMIT.toMillis();
    if (ready) {
      failuresInARow = 0;
    }
    answer.run();
    sendWaiting();
  }

  @Override
  public void ended(ProgramProcess from, String how) {
    if (!closed && from == child) {
      fail(failure(how));
    }
  }

  /** One alarm serves all requests: it rings at the deadline as it was, and looks again. */
  private void setAlarm(Duration delay) {
    alarm.cancel();
    alarm = time.after(delay, () -> post(this::checkDeadline));
  }

  private void checkDeadline() {
    if (child == null) {
      return;
    }
    long left = inFlight.isEmpty() ? ANSWER_LIMIT.toMillis() : deadline - time.now();
    if (left > 0) {
      setAlarm(Duration.ofMillis(left));
    } else {
      long limit = (ready ? ANSWER_LIMIT : START_LIMIT).toSeconds();
      fail(failure("it gave no answer in " + limit + " s (does it flush its stdout?)"));
    }
  }

  private void fail(ContractViolation cause) {
    alarm.cancel();
    if (child != null) {
      child.kill();
      child = null;
    }
    if (description.completeExceptionally(cause)) {
      return;
    }
    LOG.warn("The program of {} failed, and is started again: {}", name, cause.getMessage());
    List<ProgramRequest<?>> lost = ready ? blame() : countFailedStart();
    ready = false;
    inFlight.clear();
    if (failuresInARow == 0) {
      post(this::launch);
    } else {
      long pause = FIRST_PAUSE_MILLIS << Math.min(failuresInARow - 1, 16);
      time.after(
          Duration.ofMillis(Math.min(pause, LONGEST_PAUSE_MILLIS)), () -> post(this::launch));
    }
    failuresInARow++;
    lost.forEach(request -> request.answer.completeExceptionally(cause));
  }

  /** Puts back the requests that get another try, and gives those that do not. */
  private List<ProgramRequest<?>> blame() {
    ProgramRequest<?> oldest = inFlight.peek();
    if (oldest != null) {
      oldest.failuresCaused++;
    }
    while (!inFlight.isEmpty()) {
      inFlight.getLast().suspect = true;
      waiting.addFirst(inFlight.removeLast());
    }
    if (onFailure == Referee.OnFailure.RESUME) {
      return giveUp(request -> request.failuresCaused >= MAX_FAILURES_CAUSED);
    }
    generation.incrementAndGet();
    onNewGeneration.run();
    return giveUp(request -> true);
  }

  /** A program that does not start is no request's fault, but none waits for it for ever. */
  private List<ProgramRequest<?>> countFailedStart() {
    waiting.forEach(request -> request.failedStartsSeen++);
    return giveUp(request -> request.failedStartsSeen >= MAX_FAILED_STARTS_SEEN);
  }

  private List<ProgramRequest<?>> giveUp(Predicate<ProgramRequest<?>> hopeless) {
    List<ProgramRequest<?>> lost = waiting.stream().filter(hopeless).toList();
    waiting.removeIf(hopeless);
    return lost;
  }

  private static ContractViolation failure(String how) {
    return new ContractViolation(ContractViolation.Kind.FAILURE, how);
  }
}
