package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.Account;
import parlor.account.Membership;
import parlor.match.Player;
import parlor.tournament.Involvement;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentQuotas;

/** Which tournaments are listed to whom. For any thread. */
public final class TournamentLists {
  public static final int MAX_LISTED = 200;

  /** An account may be tied to one tournament several times, as with each of its bots. */
  private static final int MAX_INVOLVEMENTS = 10 * MAX_LISTED;

  private static final Comparator<Tournament.Listing> UNFINISHED_THEN_NEWEST =
      Comparator.comparing((Tournament.Listing listing) -> listing.head().state().isOver())
          .thenComparingLong(listing -> -listing.head().createdAt());

  /** One of an account's tournaments. It has {@code entered} in person or with a bot. */
  public record Own(Tournament.Listing listing, boolean organising, boolean entered) {
    private Own and(Own other) {
      return new Own(listing, organising || other.organising, entered || other.entered);
    }
  }

  private final Competitions.Parts parts;
  private final ResultsWriter writer;
  private final TournamentAccess access;

  TournamentLists(Competitions.Parts parts, ResultsWriter writer, TournamentAccess access) {
    this.parts = parts;
    this.writer = writer;
    this.access = access;
  }

  /**
   * The public ones and those of this player's group: all unfinished ones, and then some others.
   */
  public CompletableFuture<List<Tournament.Listing>> openTo(@Nullable String playerId) {
    int limit = MAX_LISTED + writer.views().size();
    return parts
        .resultsStore()
        .list(null, limit)
        .thenCombine(
            parts
                .accounts()
                .members()
                .of(playerId)
                .map(Membership::group)
                .map(group -> parts.resultsStore().ofGroup(group, limit))
                .orElse(completedFuture(List.of())),
            (open, ofGroup) ->
                Stream.concat(open.stream(), ofGroup.stream())
                    .sorted(UNFINISHED_THEN_NEWEST)
                    .limit(limit)
                    .toList());
  }

  /** The operator's are all, and no unfinished one is left out of them. */
  public CompletableFuture<List<Tournament.Listing>> organisedBy(String organiser) {
    return parts
        .resultsStore()
        .list(
            organiser,
            MAX_LISTED + (organiser.equals(Tournament.ADMIN) ? TournamentQuotas.MAX_UNFINISHED : 0))
        .thenApply(
            listings ->
                listings.stream()
                    .filter(listing -> access.organises(organiser, listing.head()))
                    .toList());
  }

  /** Those that an account organises, has entered or has a bot in, newest first. */
  public CompletableFuture<List<Own>> of(Account account) {
    List<String> ids =
        Stream.concat(Stream.of(account), parts.accounts().bots().of(account.id()).stream())
            .map(Account::id)
            .toList();
    return parts
        .resultsStore()
        .involving(ids, MAX_INVOLVEMENTS)
        .thenApply(rows -> merged(account, rows));
  }

  private List<Own> merged(Account account, List<ResultsStore.Involved> rows) {
    Map<String, Own> byId = new LinkedHashMap<>();
    for (ResultsStore.Involved row : rows) {
      TournamentHead head = row.listing().head();
      boolean organising = access.organises(account.id(), head);
      boolean entered = hasEntered(row.involvement());
      if (organising || entered) {
        byId.merge(head.id(), new Own(row.listing(), organising, entered), Own::and);
      }
    }
    return byId.values().stream().limit(MAX_LISTED).toList();
  }

  /** Not if it was a deleted bot of the same name that did. */
  private boolean hasEntered(Involvement part) {
    return !part.organises()
        && parts
            .accounts()
            .byId(part.account())
            .map(now -> new Player(now.id(), now.name(), now.kind(), null, false, part.device(), 0))
            .flatMap(access::accountOf)
            .isPresent();
  }
}
