package parlor.arena;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.play.Seat;
import parlor.table.Plan;
import parlor.table.TableCommand;

/**
 * Takes out of tournaments and ratings what the operator has revoked or deleted. For any thread. A
 * future succeeds once the change is durable and shown.
 */
public final class Removals {
  private static final Logger LOG = LoggerFactory.getLogger(Removals.class);
  private static final int TOURNAMENTS_PER_COMMIT = 100;

  private final Arena.Parts parts;
  private final Clerk clerk;
  private final Ratings ratings;
  private final Tournaments tournaments;

  Removals(Arena.Parts parts, Clerk clerk, Ratings ratings, Tournaments tournaments) {
    this.parts = parts;
    this.clerk = clerk;
    this.ratings = ratings;
    this.tournaments = tournaments;
  }

  /** It also makes up for a stop that came between a revocation and what follows from it. */
  void start() {
    parts.accounts().onRevoke(id -> withdrawRevoked(Set.of(id)));
    Set<String> revoked =
        parts
            .accounts()
            .all()
            .filter(Account::isRevoked)
            .map(Account::id)
            .collect(Collectors.toSet());
    if (!revoked.isEmpty()) {
      withdrawRevoked(revoked);
    }
  }

  /** They cannot play, so nobody should wait for them. Their ratings stay. */
  private void withdrawRevoked(Set<String> accountIds) {
    accountIds.forEach(this::forfeitLadderMatches);
    clerk
        .submit(
            books -> {
              removeEntrants(books, entrant -> accountIds.contains(entrant.player().id()));
              ratingsOf(books, accountIds).stream()
                  .map(books::rating)
                  .filter(Rating::onLadder)
                  .forEach(rating -> books.put(rating.onLadder(false)));
            })
        .exceptionally(
            failure -> {
              LOG.warn("A revoked account stays in its tournaments: {}", failure.getMessage());
              return false;
            });
  }

  private void forfeitLadderMatches(String accountId) {
    for (Seat seat : parts.play().seatsOf(accountId)) {
      Plan plan = seat.match().plan();
      if (plan.rated() && plan.kind() != Plan.Kind.EVENT) {
        parts.play().send(new TableCommand.Forfeit(seat.id()));
      }
    }
  }

  /**
   * For accounts that have been deleted: deletes their ratings, removes them from the tournaments
   * that are not over, and cancels those that they organise.
   */
  public CompletableFuture<Boolean> accounts(Set<String> accountIds) {
    accountIds.forEach(this::forfeitLadderMatches);
    return clerk.submit(
        books -> {
          books.unfinished().stream()
              .filter(tournament -> accountIds.contains(tournament.head().organiser()))
              .forEach(tournament -> books.put(Orders.cancel(tournament, books.date())));
          removeEntrants(books, entrant -> accountIds.contains(entrant.player().id()));
          ratingsOf(books, accountIds).forEach(books::delete);
        });
  }

  /**
   * Deletes every tournament that an address made, which aborts its matches, and removes whom the
   * address entered from the others that are not over. Gives the number of tournaments.
   */
  public CompletableFuture<Integer> madeBy(String address) {
    return deleteTournaments(address, 0)
        .thenCompose(
            deleted ->
                clerk
                    .submit(
                        books ->
                            removeEntrants(books, entrant -> address.equals(entrant.address())))
                    .thenApply(done -> deleted));
  }

  private CompletableFuture<Integer> deleteTournaments(String address, int deleted) {
    return parts
        .ledger()
        .madeBy(address, TOURNAMENTS_PER_COMMIT)
        .thenCompose(
            listings -> {
              List<String> ids = listings.stream().map(listing -> listing.head().id()).toList();
              return ids.isEmpty()
                  ? completedFuture(deleted)
                  : clerk
                      .submit(books -> ids.forEach(books::deleteTournament))
                      .thenRun(() -> tournaments.uncache(ids))
                      .thenCompose(done -> deleteTournaments(address, deleted + ids.size()));
            });
  }

  private static void removeEntrants(Books books, Predicate<Entrant> unwanted) {
    for (Tournament tournament : books.unfinished()) {
      Tournament after = Orders.removeAll(tournament, unwanted);
      if (!after.entrants().equals(tournament.entrants())) {
        books.put(after);
      }
    }
  }

  private List<Rating.Key> ratingsOf(Books books, Set<String> accountIds) {
    return Stream.concat(ratings.all(), books.rated().stream())
        .filter(rating -> accountIds.contains(rating.player()))
        .map(Rating::key)
        .distinct()
        .toList();
  }
}
