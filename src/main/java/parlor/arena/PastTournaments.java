package parlor.arena;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import parlor.base.Code;
import parlor.base.Heap;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * Reads tournaments that have left memory. One can take megabytes, so all who want it at the same
 * time share one copy. For any thread.
 */
final class PastTournaments {
  private final Ledger ledger;
  private final Map<String, CompletableFuture<Scene>> reading = new ConcurrentHashMap<>();

  /** Weighed by their matches. */
  private final Cache<String, Scene> recent =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(Heap.fit(2 * Setup.MAX_MATCHES, 2))
          .<String, Scene>weigher((id, scene) -> 1_000 + scene.tournament().matches())
          .build();

  /** Also those that are too large to keep, while a reply still has them. */
  private final Cache<String, Scene> inUse =
      Caffeine.newBuilder().executor(Runnable::run).weakValues().build();

  PastTournaments(Ledger ledger) {
    this.ledger = ledger;
  }

  CompletableFuture<Scene> find(String id) {
    Scene known =
        Optional.ofNullable(recent.getIfPresent(id)).orElseGet(() -> inUse.getIfPresent(id));
    if (known != null) {
      return completedFuture(known);
    }
    CompletableFuture<Scene> read = reading.computeIfAbsent(id, this::read);
    return read.whenComplete((scene, failure) -> reading.remove(id, read));
  }

  private CompletableFuture<Scene> read(String id) {
    return ledger
        .tournament(id)
        .thenApply(
            stored -> {
              Scene scene =
                  new Scene(
                      stored.orElseThrow(
                          () ->
                              new Refusal(
                                  Code.NOT_FOUND,
                                  "There is no tournament " + Spelling.quote(id) + ".")),
                      Map.of());
              if (scene.tournament().state().isOver()) {
                recent.put(id, scene);
                inUse.put(id, scene);
              }
              return scene;
            });
  }

  /** For those that have been deleted. */
  void forget(List<String> ids) {
    recent.invalidateAll(ids);
    inUse.invalidateAll(ids);
  }
}
