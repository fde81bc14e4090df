package parlor.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import parlor.rating.Rating;
import parlor.tournament.Involvement;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.service.ResultsStore;

/** Tournaments and ratings in a {@link FakeStore}, whose writer and failures they share. */
record FakeResults(FakeStore store, StoredResults stored, Fault fault) implements ResultsStore {
  @Override
  public Loaded load() {
    return new Loaded(
        stored.mark,
        stored.unfinished().stream()
            .sorted(
                Comparator.comparingLong((Tournament tournament) -> tournament.head().createdAt())
                    .thenComparing(Tournament::id))
            .map(tournament -> FakeStore.reread(tournament, Tournament.class))
            .toList(),
        stored.ratings().stream().map(rating -> FakeStore.reread(rating, Rating.class)).toList());
  }

  @Override
  public CompletableFuture<Void> commit(Changes changes) {
    Runnable mark = () -> stored.mark = changes.mark();
    Runnable rest = () -> stored.write(changes);
    Runnable both =
        () -> {
          mark.run();
          rest.run();
        };
    if (fault == Fault.COMMIT_THE_MARK_FIRST) {
      return apart(mark, rest);
    }
    if (fault == Fault.COMMIT_THE_MARK_LAST) {
      return apart(rest, mark);
    }
    CompletableFuture<Void> done = store.write(both);
    boolean early =
        fault == Fault.ACKNOWLEDGE_RESULTS_BEFORE_COMMIT
            || (fault == Fault.SHOW_A_RATING_BEFORE_COMMIT && !changes.history().isEmpty());
    return early ? completedFuture(null) : done;
  }

  /** Far enough apart for a crash to come between them in a few seeds. */
  private CompletableFuture<Void> apart(Runnable first, Runnable second) {
    return store
        .write(first)
        .thenCompose(
            done -> {
              store.writer.stall(40);
              return store.write(second).exceptionally(failure -> null);
            });
  }

  @Override
  public CompletableFuture<Optional<Tournament>> tournament(String id) {
    return store.read(
        () ->
            Optional.ofNullable(stored.tournament(id))
                .map(tournament -> FakeStore.reread(tournament, Tournament.class)));
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> list(String organiser, int limit) {
    return organiser == null
        ? list(head -> !head.setup().isPrivate(), limit)
        : list(
            head ->
                List.of(Tournament.ADMIN, head.organiser()).contains(organiser)
                    || head.coOrganisers().contains(organiser),
            limit);
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> ofGroup(String group, int limit) {
    return list(head -> group.equalsIgnoreCase(head.setup().group()), limit);
  }

  @Override
  public CompletableFuture<List<Involved>> involving(List<String> accounts, int limit) {
    return store.read(
        () ->
            stored.tournaments().stream()
                .sorted(Comparator.comparingLong(tournament -> -tournament.head().createdAt()))
                .flatMap(
                    tournament ->
                        Involvement.in(tournament).stream()
                            .filter(part -> accounts.contains(part.account()))
                            .map(part -> new Involved(tournament.listing(), part)))
                .limit(limit)
                .toList());
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> madeBy(String address, int limit) {
    return list(head -> address.equals(head.address()), limit);
  }

  private CompletableFuture<List<Tournament.Listing>> list(
      Predicate<TournamentHead> wanted, int limit) {
    return store.read(
        () ->
            stored.tournaments().stream()
                .filter(tournament -> wanted.test(tournament.head()))
                .sorted(
                    Comparator.comparing((Tournament tournament) -> tournament.state().isOver())
                        .thenComparingLong(tournament -> -tournament.head().createdAt()))
                .limit(limit)
                .map(Tournament::listing)
                .toList());
  }

  @Override
  public CompletableFuture<List<Rating.Point>> history(Rating rating, int stride) {
    return store.read(
        () ->
            stored.history.getOrDefault(rating.key(), List.of()).stream()
                .filter(point -> point.number() <= rating.games())
                .filter(point -> point.number() % stride == 0 || point.number() == rating.games())
                .toList());
  }
}
