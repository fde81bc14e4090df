package parlor.simulation;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.arena.Ledger;
import parlor.arena.Rating;
import parlor.arena.Tournament;

/** For the arena that the line door needs, and that no simulated client enters. */
final class EmptyLedger implements Ledger {
  @Override
  public Loaded load() {
    return new Loaded(new Mark(0, 0), List.of(), List.of());
  }

  @Override
  public CompletableFuture<Void> commit(Changes changes) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<Optional<Tournament>> tournament(String id) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> list(String organiser, int limit) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<List<Rating.Point>> history(Rating rating, int stride) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> madeBy(String address, int limit) {
    throw new UnsupportedOperationException();
  }
}
