package parlor.games.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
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
  private static final int MAX_UNANSWERED = 100_000;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;

  /** What a program is run for, which decides what follows its failure. */
  enum Use {
    /** It is started again, and a request that it cannot answer fails. */
    MATCHES,
    /** The same for its author, but a request that it cannot answer waits for {@link #reload}. */
    RELOADING,
    /** It stays down, all requests fail, and its stderr is not logged. */
    SEARCH
  }

  private final String name;
  private final Use use;
  private final List<String> command;
  private final Referee.OnFailure onFailure;
  private final Time time;
  private final ExecutorService thread;
  private final AtomicLong ids = new AtomicLong();
  private final AtomicInteger unanswered = new AtomicInteger();
  private final AtomicInteger generation = new AtomicInteger();
  private final CompletableFuture<ReplyPart> description = new CompletableFuture<>();
  private volatile Runnable onChange = () -> {};
  private volatile boolean closed;
  private volatile @Nullable String error;

  private final RequestQueue requests = new RequestQueue();

  /** The requests that made it fail, and wait for a reload. */
  private final List<ProgramRequest<?>> held = new ArrayList<>();

  /** The {@code version} of the rules that failed on them. */
  private JsonNode heldUnder = MissingNode.getInstance();

  private Consumer<ReplyPart> describer = reply -> {};
  private JsonNode version = MissingNode.getInstance();
  private @Nullable ProgramProcess child;

  /** Its {@code describe}, until that is answered. */
  private @Nullable ProgramRequest<ReplyPart> greeting;

  /** Of a program that stays down. */
  private @Nullable ContractViolation lastFailure;

  private int failuresInARow;
  private long deadline;
  private Time.Timer alarm = Time.Timer.NONE;

  Program(String name, List<String> command, Referee.OnFailure onFailure, Use use, Time time) {
    this.use = use;
    this.name = name;
    this.command = command;
    this.onFailure = onFailure;
    this.time = time;
    this.thread = Threads.pool("game-" + name, 1);
  }

  /**
   * Starts the program. Gives its reply to {@code describe}, or fails and tries no more by itself.
   *
   * @param reader reads that reply at each start, and throws if it is malformed
   */
  CompletableFuture<ReplyPart> start(Consumer<ReplyPart> reader) {
    post(
        () -> {
          describer = reader;
          launch();
        });
    return description;
  }

  /** Starts it anew, after the task, and sends it all requests that have no answer. */
  void reload(Runnable between) {
    post(
        () -> {
          killChild();
          between.run();
          requests.takeBack();
          requests.addAll(held);
          held.clear();
          failuresInARow = 0;
          launch();
        });
  }

  /** Why a program that reloads does not work, until it does. */
  Optional<String> error() {
    return Optional.ofNullable(error);
  }

  <T> CompletableFuture<T> ask(ObjectNode body, Function<ReplyPart, T> reader) {
    ProgramRequest<T> request = new ProgramRequest<>(ids.incrementAndGet(), body, reader);
    request.answer.whenComplete((answer, failure) -> unanswered.decrementAndGet());
    if (unanswered.incrementAndGet() > MAX_UNANSWERED) {
      request.answer.completeExceptionally(failure("too many requests wait for it"));
    } else {
      post(
          () -> {
            if (lastFailure != null) {
              request.answer.completeExceptionally(lastFailure);
              return;
            }
            requests.add(request);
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

  void onChange(Runnable listener) {
    onChange = listener;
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
    if (child != null) {
      // A reload came before the pause had passed.
      return;
    }
    greeting =
        new ProgramRequest<>(
            ids.incrementAndGet(), Json.object().put("type", "describe"), this::read);
    greeting.answer.thenAccept(this::described);
    try {
      child = new ProgramProcess(name, command, use != Use.SEARCH, thread, this);
    } catch (IOException e) {
      fail(failure(String.valueOf(e.getMessage())), "");
      return;
    }
    deadline = time.now() + START_LIMIT.toMillis();
    setAlarm(START_LIMIT);
    child.send(greeting.body);
  }

  private ReplyPart read(ReplyPart description) {
    describer.accept(description);
    return description;
  }

  private void described(ReplyPart reply) {
    greeting = null;
    setAlarm(ANSWER_LIMIT);
    if (held.isEmpty()) {
      setError(null);
    }
    version = reply.get("version").node();
    if (!version.equals(heldUnder)) {
      // No fix may come for a state that the old rules made, so its match begins again.
      failAll(requests.removeCulprits(), failure("its rules have changed"));
    }
    description.complete(reply);
  }

  private void sendWaiting() {
    while (child != null && greeting == null && requests.maySend()) {
      if (requests.oldestSent() == null) {
        deadline = time.now() + ANSWER_LIMIT.toMillis();
      }
      child.send(requests.send().body);
    }
  }

  /** The request that the next reply is to. */
  private @Nullable ProgramRequest<?> awaited() {
    return greeting != null ? greeting : requests.oldestSent();
  }

  @Override
  public void printed(ProgramProcess from, byte[] line) {
    if (closed || from != child) {
      return;
    }
    Runnable answer;
    try {
      ReplyPart reply = ReplyPart.parse(line);
      ProgramRequest<?> request = awaited();
      if (request == null) {
        throw ContractViolation.malformed("it printed a reply that nothing asked for");
      }
      answer = request.read(reply);
    } catch (RuntimeException e) {
      fail(ContractViolation.of(e), new String(line, UTF_8));
      return;
    }
    // The time runs from when a request is next in line, so that a long queue is no failure.
    deadline = time.now() + ANSWER_LIMIT.toMillis();
    if (greeting == null) {
      requests.answered();
      failuresInARow = 0;
    }
    answer.run();
    sendWaiting();
  }

  @Override
  public void ended(ProgramProcess from, String how) {
    if (!closed && from == child) {
      fail(failure(how), "");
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
    long left = awaited() == null ? ANSWER_LIMIT.toMillis() : deadline - time.now();
    if (left > 0) {
      setAlarm(Duration.ofMillis(left));
    } else {
      long limit = (greeting == null ? ANSWER_LIMIT : START_LIMIT).toSeconds();
      fail(failure("it gave no answer in " + limit + " s (does it flush its stdout?)"), "");
    }
  }

  private void setError(@Nullable String now) {
    if (!Objects.equals(error, now)) {
      error = now;
      onChange.run();
    }
  }

  private void killChild() {
    alarm.cancel();
    if (child != null) {
      child.kill();
      child = null;
    }
  }

  /** {@code reply} is the line at fault, or empty. */
  private void fail(ContractViolation cause, String reply) {
    String report = child == null ? cause.getMessage() : child.report(cause.getMessage(), reply);
    boolean hadStarted = greeting == null;
    killChild();
    boolean isFirstStart = description.completeExceptionally(cause);
    if (use == Use.RELOADING && !hadStarted) {
      LOG.warn(
          "The program of {} did not start, and waits for a change: {}", name, cause.getMessage());
      setError(report);
    } else if (use == Use.SEARCH) {
      lastFailure = cause;
      requests.takeBack();
      failAll(requests.removeAll(), cause);
    } else if (!isFirstStart) {
      LOG.warn("The program of {} failed, and is started again: {}", name, cause.getMessage());
      List<ProgramRequest<?>> lost = hadStarted ? blame() : requests.countFailedStart();
      launchAfterPause();
      if (use == Use.MATCHES) {
        failAll(lost, cause);
      } else if (held.addAll(lost)) {
        heldUnder = version;
        setError(report);
      }
    }
  }

  private void launchAfterPause() {
    if (failuresInARow == 0) {
      post(this::launch);
    } else {
      long pause = FIRST_PAUSE_MILLIS << Math.min(failuresInARow - 1, 16);
      time.after(
          Duration.ofMillis(Math.min(pause, LONGEST_PAUSE_MILLIS)), () -> post(this::launch));
    }
    failuresInARow++;
  }

  /** Puts back the requests that get another try, and gives those that do not. */
  private List<ProgramRequest<?>> blame() {
    requests.blame();
    if (onFailure == Referee.OnFailure.RESUME) {
      return requests.removeCulprits();
    }
    generation.incrementAndGet();
    onChange.run();
    return requests.removeAll();
  }

  private static void failAll(List<ProgramRequest<?>> lost, ContractViolation cause) {
    lost.forEach(request -> request.answer.completeExceptionally(cause));
  }

  private static ContractViolation failure(String how) {
    return new ContractViolation(ContractViolation.Kind.FAILURE, how);
  }
}
