package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.concurrent.Mailbox;
import parlor.match.record.Archive;
import parlor.rating.Rating;
import parlor.rating.Ratings;
import parlor.tournament.Fixture;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;
import parlor.tournament.TournamentView;
import parlor.tournament.pairing.RoundProgress;

/**
 * The one writer of tournaments and ratings: an actor that takes one step at a time. A step reads
 * the matches that have ended, obeys the waiting commands, commits all that follows together with
 * its place in the archive, and only then shows it and opens tables. So a result counts exactly
 * once, wherever the process dies. The methods that are not private are for any thread.
 */
final class ResultsWriter {
  private static final Logger LOG = LoggerFactory.getLogger(ResultsWriter.class);
  static final Duration LONG_OUTAGE = Duration.ofMinutes(10);

  /** A tournament that has been open or paused for this long is cancelled or finished. */
  static final Duration MAX_WAIT = Duration.ofDays(90);

  private static final Duration TICK = Duration.ofSeconds(1);

  /** While a tournament plays, the date is stored this often, to measure an outage from. */
  private static final Duration HEARTBEAT = Duration.ofSeconds(5);

  private static final int MAX_WAITING_COMMANDS = 4_096;
  private static final int RESULTS_PER_STEP = 1_024;

  /** A change, which either throws a {@link Refusal} or adds to the draft; never both. */
  private record Waiting(Consumer<ResultsDraft> change, CompletableFuture<Boolean> reply) {}

  private final Competitions.Parts parts;
  private final Ratings ratings;
  private final Mailbox mailbox;
  private final TournamentTables tables;
  private final BlockingQueue<Waiting> commands = new LinkedBlockingQueue<>(MAX_WAITING_COMMANDS);
  private final Map<String, TournamentView> views = new ConcurrentHashMap<>();
  private final List<Competitions.Listener> listeners = new CopyOnWriteArrayList<>();
  private final AtomicBoolean resultsDue = new AtomicBoolean(true);
  private final AtomicBoolean woken = new AtomicBoolean();

  /** The tournaments that are not over, oldest first. */
  private final Map<String, Tournament> tournaments = new LinkedHashMap<>();

  private final UnfinishedIndex index = new UnfinishedIndex();

  private ResultsStore.Mark mark;
  private CompletableFuture<Boolean> nextWaking = completedFuture(true);
  private boolean started;
  private boolean busy;
  private boolean tickDue;
  private boolean outage;

  /** After a failure, only a command or the next tick starts a step. */
  private boolean backingOff;

  /** Whether every match that ended before the start has been counted. */
  private boolean caughtUp;

  ResultsWriter(Competitions.Parts parts, ResultsStore.Loaded loaded, Ratings ratings) {
    this.parts = parts;
    this.ratings = ratings;
    mailbox = new Mailbox(parts.executor());
    tables = new TournamentTables(parts, mailbox);
    mark = loaded.mark();
    outage = parts.time().date() - mark.aliveAt() > LONG_OUTAGE.toMillis();
    loaded.tournaments().forEach(this::show);
    parts
        .play()
        .follow(
            change -> {
              if (change.ended() && change.match().plan().isScored()) {
                resultsDue.set(true);
                wake();
              }
            });
    parts
        .playTime()
        .afterOutage(
            length ->
                mailbox.execute(
                    () -> {
                      backingOff = false;
                      outage |= length.compareTo(LONG_OUTAGE) > 0;
                      step();
                    }));
  }

  void start() {
    mailbox.execute(() -> started = true);
    wake();
    parts
        .time()
        .every(
            TICK,
            () ->
                mailbox.execute(
                    () -> {
                      backingOff = false;
                      tickDue = !tournaments.isEmpty() || !tables.isEmpty();
                      step();
                    }));
  }

  void listen(Competitions.Listener listener) {
    listeners.add(listener);
  }

  /** The tournaments that are not over, by id. */
  Map<String, TournamentView> views() {
    return Collections.unmodifiableMap(views);
  }

  UnfinishedIndex index() {
    return index;
  }

  /** The future succeeds once the change is durable and shown. */
  CompletableFuture<Boolean> submit(Consumer<ResultsDraft> change) {
    Waiting command = new Waiting(change, new CompletableFuture<>());
    if (!commands.offer(command)) {
      return failedFuture(
          Limit.WAITING_WORK.refusal(Code.UNAVAILABLE, "The server is too busy. Try again."));
    }
    wake();
    return command.reply();
  }

  CompletableFuture<Boolean> setOnLadder(Rating.Key key, boolean on) {
    return submit(draft -> draft.put(draft.rating(key).onLadder(on)));
  }

  private void wake() {
    if (woken.compareAndSet(false, true)) {
      mailbox.execute(
          () -> {
            woken.set(false);
            step();
          });
    }
  }

  private void step() {
    nextWaking.complete(true);
    boolean due = !backingOff && (tickDue || outage || resultsDue.get());
    if (!started || busy || !(due || !commands.isEmpty())) {
      return;
    }
    busy = true;
    tickDue = false;
    List<Waiting> obeyed = new ArrayList<>();
    // An order comes after every match that had ended when it was given, so a finish keeps them.
    int waiting = commands.size();
    CompletableFuture<List<Archive.Finished>> results =
        resultsDue.getAndSet(false) || (waiting > 0 && !tables.isEmpty())
            ? parts.archive().scoredAfter(mark.counted(), RESULTS_PER_STEP)
            : completedFuture(List.of());
    results
        .thenComposeAsync(this::onceShown, mailbox)
        .thenComposeAsync(finished -> commit(finished, waiting, obeyed), mailbox)
        .whenCompleteAsync((done, failure) -> finishStep(obeyed, failure), mailbox);
  }

  /**
   * The archive has an end before its table shows it, and nothing may follow from it until then.
   */
  private CompletableFuture<List<Archive.Finished>> onceShown(List<Archive.Finished> finished) {
    if (finished.stream()
        .flatMap(match -> parts.play().ofMatch(match.summary().header().id()).stream())
        .allMatch(table -> table.match().isOver())) {
      return completedFuture(finished);
    }
    nextWaking = new CompletableFuture<>();
    return nextWaking.thenCompose(woke -> onceShown(finished));
  }

  private CompletableFuture<Void> commit(
      List<Archive.Finished> finished, int waiting, List<Waiting> obeyed) {
    ResultsDraft draft =
        new ResultsDraft(
            tournaments,
            id -> parts.accounts().byId(id).isPresent(),
            ratings::of,
            mark.counted(),
            parts.time().date());
    finished.forEach(draft::count);
    boolean more = finished.size() == RESULTS_PER_STEP;
    if (more) {
      resultsDue.set(true);
    }
    boolean current = caughtUp || !more;
    boolean holding = outage;
    tournaments.keySet().forEach(id -> review(draft, draft.tournament(id).orElseThrow(), holding));
    if (current) {
      obey(draft, waiting, obeyed);
      RoundProgress progress = new RoundProgress(tables::has, parts.random(), draft.date());
      draft.touched().stream()
          .filter(tournament -> !tournament.state().isOver())
          .map(progress::advance)
          .forEach(draft::put);
    }
    ResultsStore.Changes changes = draft.changes();
    return (isWorthStoring(changes)
            ? parts.resultsStore().commit(changes)
            : CompletableFuture.<Void>completedFuture(null))
        .thenComposeAsync(
            durable -> {
              outage &= !holding;
              caughtUp = current;
              apply(changes, draft.ended());
              return caughtUp ? arrange() : completedFuture(null);
            },
            mailbox);
  }

  /** What time alone does to a tournament. */
  private void review(ResultsDraft draft, Tournament tournament, boolean holding) {
    boolean running = tournament.state() == Tournament.State.RUNNING;
    if (!running && draft.date() - tournament.head().since() > MAX_WAIT.toMillis()) {
      draft.put(TournamentActions.closed(tournament, draft.date()));
    } else if (holding && (running || !tables.of(tournament.id()).isEmpty())) {
      draft.put(tournament.heldSince(draft.date()));
    } else if (!caughtUp) {
      draft.put(tournament);
    }
  }

  private void obey(ResultsDraft draft, int waiting, List<Waiting> obeyed) {
    for (int left = waiting; left > 0; left--) {
      Waiting command = commands.remove();
      try {
        command.change().accept(draft);
        obeyed.add(command);
      } catch (RuntimeException failure) {
        command.reply().completeExceptionally(Refusal.of(failure));
      }
    }
  }

  private boolean isWorthStoring(ResultsStore.Changes changes) {
    return changes.mark().counted() != mark.counted()
        || !changes.tournaments().isEmpty()
        || !changes.ratings().isEmpty()
        || !changes.deleted().isEmpty()
        || (!tables.isEmpty() && changes.mark().aliveAt() - mark.aliveAt() >= HEARTBEAT.toMillis());
  }

  private void apply(ResultsStore.Changes changes, List<Fixture> ended) {
    if (isWorthStoring(changes)) {
      mark = changes.mark();
    }
    ended.forEach(tables::counted);
    changes.ratings().forEach(ratings::show);
    changes.deleted().ratings().forEach(ratings::remove);
    for (ResultsStore.Revised revised : changes.tournaments()) {
      TournamentView view = show(revised.after());
      for (Competitions.Listener listener : listeners) {
        try {
          listener.changed(revised.before(), view);
        } catch (RuntimeException failure) {
          LOG.error("A listener of tournaments failed", failure);
        }
      }
    }
  }

  private TournamentView show(Tournament tournament) {
    parts.entrantIndex().update(tournament);
    index.update(tournaments.get(tournament.id()), tournament);
    HiddenNames hiddenNames = parts.accounts().hiddenNames();
    if (tournament.state().isOver()) {
      tournaments.remove(tournament.id());
      views.remove(tournament.id());
      return new TournamentView(tournament, Map.of(), hiddenNames);
    }
    TournamentView view = new TournamentView(tournament, tables.of(tournament.id()), hiddenNames);
    tournaments.put(tournament.id(), tournament);
    views.put(tournament.id(), view);
    return view;
  }

  private CompletableFuture<Void> arrange() {
    return tables
        .arrange(tournaments)
        .thenRunAsync(
            () ->
                views.replaceAll(
                    (id, view) ->
                        view.playingCount() == tables.of(id).size()
                            ? view
                            : view.withPlaying(tables.of(id))),
            mailbox);
  }

  private void finishStep(List<Waiting> obeyed, @Nullable Throwable failure) {
    busy = false;
    backingOff = failure != null;
    if (failure == null) {
      obeyed.forEach(command -> command.reply().complete(true));
    } else {
      resultsDue.set(true);
      Refusal refusal = Refusal.of(failure);
      commands.drainTo(obeyed);
      obeyed.forEach(command -> command.reply().completeExceptionally(refusal));
    }
    step();
  }
}
