package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Time;
import parlor.base.concurrent.Retries;
import parlor.match.Match;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.message.TableCommand;

/**
 * Deletes an account with its bots. The name goes last, so that whoever takes it next inherits no
 * rating, place or history. Finished matches and tournaments stay, being their opponents' too.
 *
 * @param forgetHistory takes players out of the searches and the careers
 */
public record AccountDeletion(
    Accounts accounts,
    PlayService play,
    Removals removals,
    Function<List<Player>, CompletableFuture<Void>> forgetHistory,
    Time playTime) {
  private static final Logger LOG = LoggerFactory.getLogger(AccountDeletion.class);

  /** Finishes what a stop came between. */
  public void resume() {
    Set<String> begun =
        accounts.all().filter(Account::isBeingDeleted).map(Account::id).collect(Collectors.toSet());
    if (!begun.isEmpty()) {
      delete(begun)
          .exceptionally(
              failure -> {
                LOG.warn(
                    "A deleted account keeps its name until the next start: {}",
                    failure.getMessage());
                return null;
              });
    }
  }

  public CompletableFuture<Void> delete(Set<String> ids) {
    return all(ids.stream().map(accounts::beginDeleting))
        .thenCompose(begun -> Retries.whileUnavailable(playTime, () -> finish(ids)));
  }

  /** Their tokens open nothing by now, so their owners cannot ask again. */
  private CompletableFuture<Void> finish(Set<String> ids) {
    List<Account> gone =
        ids.stream()
            .flatMap(
                id -> Stream.concat(accounts.bots().of(id).stream(), accounts.byId(id).stream()))
            .distinct()
            .toList();
    return all(gone.stream()
            .flatMap(account -> play.seatsOf(account.id()).stream())
            .map(this::leave))
        .thenCompose(
            left -> removals.accounts(gone.stream().map(Account::id).collect(Collectors.toSet())))
        .thenCompose(removed -> forgetHistory.apply(gone.stream().map(Account::player).toList()))
        .thenCompose(
            forgotten -> all(gone.stream().map(account -> accounts.finishDeleting(account.id()))));
  }

  /** Deleting is no way out of a loss. A table that waits, or has more matches to play, closes. */
  private CompletableFuture<?> leave(Seat seat) {
    Match match = seat.match();
    boolean closes = !match.isStarted() || match.plan().isSeries();
    return (match.isLive()
            ? play.sendUnlessOver(new TableCommand.Forfeit(seat.id()))
            : completedFuture(null))
        .thenCompose(
            left ->
                closes
                    ? play.sendUnlessOver(new TableCommand.Abort(seat.id().table()))
                    : completedFuture(null));
  }

  private static CompletableFuture<Void> all(Stream<CompletableFuture<?>> steps) {
    return CompletableFuture.allOf(steps.toArray(CompletableFuture[]::new));
  }
}
