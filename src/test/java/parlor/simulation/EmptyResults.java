package parlor.simulation;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.yaml.snakeyaml.error.Mark;
import parlor.rating.Rating;
import parlor.tournament.Tournament;
import parlor.tournament.service.ResultsStore;

/** For the arena that the line door needs, and that no simulated client enters. */
final class EmptyResults implements ResultsStore {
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
