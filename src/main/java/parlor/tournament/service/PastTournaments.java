package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import parlor.base.Code;
import parlor.base.Heap;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;

/**
 * Reads tournaments that have left memory. One can take megabytes, so all who want it at the same
 * time share one copy. For any thread.
 */
final class PastTournaments {
  private final ResultsStore resultsStore;
  private final HiddenNames hiddenNames;
  private final Map<String, CompletableFuture<TournamentView>> reading = new ConcurrentHashMap<>();

  /** Weighed by their matches. */
  private final Cache<String, TournamentView> recent =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.fit(2 * TournamentSetup.MAX_MATCHES, 2))
          .<String, TournamentView>weigher((id, view) -> 1_000 + view.tournament().weight())
          .build();

  /** Also those that are too large to keep, while a reply still has them. */
  private final Cache<String, TournamentView> inUse =
      Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

  /** How often some were forgotten. What was read before the latest time is not kept. */
  private final AtomicLong generation = new AtomicLong();

  PastTournaments(ResultsStore resultsStore, HiddenNames hiddenNames) {
    this.resultsStore = resultsStore;
    this.hiddenNames = hiddenNames;
  }

  CompletableFuture<TournamentView> find(String id) {
    TournamentView known =
        Optional.ofNullable(recent.getIfPresent(id)).orElseGet(() -> inUse.getIfPresent(id));
    if (known != null) {
      return completedFuture(known);
    }
    CompletableFuture<TournamentView> read = reading.computeIfAbsent(id, this::read);
    return read.whenComplete((view, failure) -> reading.remove(id, read));
  }

  private CompletableFuture<TournamentView> read(String id) {
    long began = generation.get();
    return resultsStore
        .tournament(id)
        .thenApply(
            stored -> {
              TournamentView view =
                  new TournamentView(
                      stored.orElseThrow(
                          () ->
                              new Refusal(
                                  Code.NOT_FOUND,
                                  "There is no tournament " + Spelling.quote(id) + ".")),
                      Map.of(),
                      hiddenNames);
              keep(view, began);
              return view;
            });
  }

  private synchronized void keep(TournamentView view, long readIn) {
    if (view.tournament().state().isOver() && readIn == generation.get()) {
      recent.put(view.tournament().id(), view);
      inUse.put(view.tournament().id(), view);
    }
  }

  /** For those that have been changed or deleted. */
  void forget(List<String> ids) {
    invalidate(ids);
    ids.forEach(reading::remove);
  }

  private synchronized void invalidate(List<String> ids) {
    generation.incrementAndGet();
    recent.invalidateAll(ids);
    inUse.invalidateAll(ids);
  }
}
