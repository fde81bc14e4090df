package parlor.bots.run;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import parlor.base.Time;
import parlor.match.conduct.Fault;
import parlor.process.core.Core;
import parlor.process.core.CoreProcess;
import parlor.process.core.Launch;
import parlor.process.core.Stopwatch;

/** A running bot, which has its core only while it works out an answer. For that core's thread. */
final class FilterProcess {
  /** One thread that has done nothing for so long but wait for stdin will never answer. */
  private static final long HOPELESS_MILLIS = 500;

  /** Two samples: with several threads, that is only a sign. */
  private static final long SUSPECT_MILLIS = 100;

  /** What came of a question. */
  sealed interface Response {}

  /**
   * An action, which may yet be refused.
   *
   * @param stderr what it wrote there meanwhile
   * @param lastLines of all that it has written there
   */
  record Answered(
      FilterPipes.Printed line, long millis, boolean startUp, String stderr, List<String> lastLines)
      implements Response {}

  record Failed(Fault fault) implements Response {}

  /** The question is past. The process is of no more use, since its answer may still come. */
  record Dropped() implements Response {}

  private final Launch launch;
  private final BotRunner.Settings settings;
  private final CoreProcess process;
  private final FilterPipes pipes;
  private final Stopwatch stopwatch;
  private final StderrLog stderr = new StderrLog();
  private boolean hasAnswered;

  /** For a job that asks it something at once. */
  FilterProcess(Launch launch, Core core, BotRunner.Settings settings, Time time)
      throws IOException {
    this.launch = launch;
    this.settings = settings;
    process = core.start(launch);
    pipes = new FilterPipes(process, time);
    stopwatch = new Stopwatch(process, time);
  }

  Launch launch() {
    return launch;
  }

  long memoryBytes() {
    return stopwatch.usage().memoryBytes();
  }

  Response ask(QuestionLine question, BooleanSupplier stillAsked) throws InterruptedException {
    long startUp = hasAnswered ? 0 : settings.startUp().toMillis();
    byte[] line = question.bytes();
    stopwatch.begin(question.timeMillis() + startUp);
    process.resume();
    Future<Optional<FilterPipes.Printed>> answer = pipes.ask(line, question);
    while (true) {
      try {
        return answered(
            answer.get(Stopwatch.LOOK_MILLIS, TimeUnit.MILLISECONDS), question, startUp);
      } catch (ExecutionException ours) {
        throw new IllegalStateException(ours);
      } catch (TimeoutException thinking) {
        look();
        Optional<Fault> fault = overLimit(question, startUp).or(this::hopeless);
        if (fault.isPresent()) {
          return new Failed(fault.get());
        }
        if (!stillAsked.getAsBoolean()) {
          return new Dropped();
        }
      }
    }
  }

  private Response answered(Optional<FilterPipes.Printed> line, QuestionLine question, long startUp)
      throws InterruptedException {
    if (line.isEmpty()) {
      OptionalInt code = process.exitCode();
      stderr.add(process.newStderr());
      return new Failed(Faults.ended(code, settings.memoryBytes(), stderr.lastLines()));
    }
    process.suspend();
    look();
    Optional<Fault> late = overLimit(question, startUp);
    if (late.isPresent()) {
      return new Failed(late.get());
    }
    if (!line.get().json().path("type").isTextual()) {
      return new Failed(Faults.noAction(line.get(), stderr.lastLines()));
    }
    boolean first = !hasAnswered;
    hasAnswered = true;
    long charged =
        Math.max(0, Math.min(question.timeMillis(), stopwatch.chargedMillis() - startUp));
    return new Answered(line.get(), charged, first, stderr.takeNew(), stderr.lastLines());
  }

  private void look() {
    stderr.add(process.newStderr());
    stopwatch.look();
  }

  private Optional<Fault> overLimit(QuestionLine question, long startUp) {
    if (process.isSandboxed() && memoryBytes() > settings.memoryBytes()) {
      return Optional.of(Faults.tooMuchMemory(settings.memoryBytes(), stderr.lastLines()));
    }
    return stopwatch.isOver()
        ? Optional.of(
            Faults.timeout(
                question.timeMillis(), startUp, waitsForInput(SUSPECT_MILLIS), stderr.lastLines()))
        : Optional.empty();
  }

  private Optional<Fault> hopeless() {
    return stopwatch.usage().threads().size() == 1 && waitsForInput(HOPELESS_MILLIS)
        ? Optional.of(Faults.neverAnswers(stderr.lastLines()))
        : Optional.empty();
  }

  private boolean waitsForInput(long millis) {
    return pipes.listeningMillis() >= millis && stopwatch.readingMillis() >= millis;
  }

  void kill() {
    process.kill();
    closePipes();
  }

  void closePipes() {
    pipes.close();
  }
}
