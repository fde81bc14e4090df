package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.base.concurrent.Retries;
import parlor.match.Plan;
import parlor.play.Seat;
import parlor.rating.Rating;
import parlor.rating.Ratings;
import parlor.table.message.TableCommand;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;

/**
 * Takes out of tournaments and ratings what the operator has revoked or deleted. For any thread. A
 * future succeeds once the change is durable and shown.
 */
public final class Removals {
  private static final Logger LOG = LoggerFactory.getLogger(Removals.class);
  private static final int TOURNAMENTS_PER_COMMIT = 100;

  private final Competitions.Parts parts;
  private final ResultsWriter writer;
  private final Ratings ratings;
  private final TournamentService tournaments;

  Removals(
      Competitions.Parts parts,
      ResultsWriter writer,
      Ratings ratings,
      TournamentService tournaments) {
    this.parts = parts;
    this.writer = writer;
    this.ratings = ratings;
    this.tournaments = tournaments;
  }

  /** It also makes up for a stop that came between a revocation and what follows from it. */
  void start() {
    // Those being deleted are withdrawn together, by accounts(): one address may have thousands.
    parts
        .accounts()
        .onRevoke(
            id ->
                parts
                    .accounts()
                    .byId(id)
                    .filter(account -> !account.isBeingDeleted())
                    .ifPresent(account -> withdrawRevoked(Set.of(id))));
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
    Consumer<ResultsDraft> withdraw =
        draft -> {
          removeEntrants(draft, entrant -> accountIds.contains(entrant.player().id()));
          ratingsOf(draft, accountIds).stream()
              .map(draft::rating)
              .filter(Rating::onLadder)
              .forEach(rating -> draft.put(rating.onLadder(false)));
        };
    Retries.whileUnavailable(parts.playTime(), () -> writer.submit(withdraw))
        .exceptionally(
            failure -> {
              LOG.warn("A revoked account stays in its tournaments: {}", failure.getMessage());
              return false;
            });
  }

  private void forfeitLadderMatches(String accountId) {
    for (Seat seat : parts.play().seatsOf(accountId)) {
      Plan plan = seat.match().plan();
      if (plan.rated() && plan.kind() != Plan.Kind.TOURNAMENT) {
        parts.play().send(new TableCommand.Forfeit(seat.id()));
      }
    }
  }

  /**
   * For accounts that are being deleted: deletes their ratings, removes them from the tournaments
   * that are not over, and hands those that they organise to a co-organiser, or else cancels them.
   */
  CompletableFuture<Boolean> accounts(Set<String> accountIds) {
    return writer.submit(
        draft -> {
          draft.unfinished().stream()
              .filter(
                  tournament -> CoOrganisers.all(tournament.head()).anyMatch(accountIds::contains))
              .forEach(
                  tournament ->
                      draft.put(
                          CoOrganisers.without(tournament, accountIds)
                              .orElseGet(
                                  () -> TournamentActions.cancel(tournament, draft.date()))));
          removeEntrants(draft, entrant -> accountIds.contains(entrant.player().id()));
          ratingsOf(draft, accountIds).forEach(draft::delete);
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
                writer
                    .submit(
                        draft ->
                            removeEntrants(draft, entrant -> address.equals(entrant.address())))
                    .thenApply(done -> deleted));
  }

  private CompletableFuture<Integer> deleteTournaments(String address, int deleted) {
    return parts
        .resultsStore()
        .madeBy(address, TOURNAMENTS_PER_COMMIT)
        .thenCompose(
            listings -> {
              List<String> ids = listings.stream().map(listing -> listing.head().id()).toList();
              return ids.isEmpty()
                  ? completedFuture(deleted)
                  : writer
                      .submit(draft -> ids.forEach(draft::deleteTournament))
                      .thenRun(() -> tournaments.uncache(ids))
                      .thenCompose(done -> deleteTournaments(address, deleted + ids.size()));
            });
  }

  private static void removeEntrants(ResultsDraft draft, Predicate<Entrant> unwanted) {
    for (Tournament tournament : draft.unfinished()) {
      Tournament after = TournamentActions.removeAll(tournament, unwanted);
      if (!after.everyone().equals(tournament.everyone())) {
        draft.put(after);
      }
    }
  }

  private List<Rating.Key> ratingsOf(ResultsDraft draft, Set<String> accountIds) {
    return Stream.concat(ratings.all(), draft.rated().stream())
        .filter(rating -> accountIds.contains(rating.player()))
        .map(Rating::key)
        .distinct()
        .toList();
  }
}
