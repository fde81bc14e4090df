package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.tournament.Lists;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;

/** Changes who organises a tournament, after its end too. For any thread. */
public final class CoOrganisers {
  static final int MAX_CO_ORGANISERS = 20;

  private final Accounts accounts;
  private final ResultsWriter writer;
  private final TournamentService tournaments;

  /** One that is over is read, changed and written back, so these changes take turns. */
  private CompletableFuture<?> latest = completedFuture(true);

  CoOrganisers(Accounts accounts, ResultsWriter writer, TournamentService tournaments) {
    this.accounts = accounts;
    this.writer = writer;
    this.tournaments = tournaments;
  }

  /** Their ids, the first organiser's first. */
  static Stream<String> all(TournamentHead head) {
    return Stream.concat(Stream.of(head.organiser()), head.coOrganisers().stream());
  }

  /** The same as names that can be shown, of those who have an account. */
  public List<String> names(TournamentHead head) {
    return all(head)
        .filter(id -> tournaments.access().organises(id, head))
        .flatMap(id -> accounts.byId(id).stream())
        .map(account -> accounts.hiddenNames().shown(account.name()))
        .toList();
  }

  /** The next takes the first organiser's place. Empty if nobody would be left. */
  static Optional<Tournament> without(Tournament tournament, Set<String> gone) {
    TournamentHead head = tournament.head();
    List<String> rest = all(head).filter(id -> !gone.contains(id)).toList();
    int device = gone.contains(head.organiser()) ? 0 : head.organiserDevice();
    return rest.stream()
        .findFirst()
        .map(first -> head.organisedBy(first, device, List.copyOf(rest.subList(1, rest.size()))))
        .map(tournament::with);
  }

  /** Adding twice is adding once. */
  public CompletableFuture<Boolean> add(String id, String caller, String name) {
    return inTurn(id, caller, tournament -> with(tournament, eligible(name).id()));
  }

  private Account eligible(String name) {
    Account account =
        accounts
            .byName(name)
            .filter(found -> !found.isRevoked())
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND, "No account is called " + Spelling.quote(name) + "."));
    if (account.bot() != null) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A co-organiser is a person, and " + Spelling.quote(name) + " is a bot.");
    }
    if (!accounts.members().mayPlay(account.id())) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A co-organiser is a member on this server, and " + Spelling.quote(name) + " is none.");
    }
    return account;
  }

  private static Tournament with(Tournament tournament, String accountId) {
    TournamentHead head = tournament.head();
    if (all(head).anyMatch(accountId::equals)) {
      return tournament;
    }
    if (head.coOrganisers().size() >= MAX_CO_ORGANISERS) {
      throw new Refusal(
          Code.CONFLICT, "A tournament has at most " + MAX_CO_ORGANISERS + " co-organisers.");
    }
    return tournament.with(
        head.organisedBy(
            head.organiser(), head.organiserDevice(), Lists.plus(head.coOrganisers(), accountId)));
  }

  public CompletableFuture<Boolean> remove(String id, String caller, String name) {
    return inTurn(
        id,
        caller,
        tournament -> {
          TournamentHead head = tournament.head();
          String gone =
              accounts
                  .byName(name)
                  .map(Account::id)
                  .filter(account -> all(head).anyMatch(account::equals))
                  .orElseThrow(
                      () ->
                          new Refusal(
                              Code.NOT_FOUND,
                              "No organiser is called " + Spelling.quote(name) + "."));
          if (gone.equals(head.organiser()) && !gone.equals(caller)) {
            throw new Refusal(
                Code.FORBIDDEN, "The first organiser can step down, but cannot be removed.");
          }
          return without(tournament, Set.of(gone))
              .orElseThrow(
                  () ->
                      new Refusal(
                          Code.CONFLICT, "A tournament needs an organiser. Name another first."));
        });
  }

  private synchronized CompletableFuture<Boolean> inTurn(
      String id, String caller, UnaryOperator<Tournament> change) {
    CompletableFuture<Boolean> done =
        latest
            .handle((result, failure) -> id)
            .thenCompose(
                next ->
                    apply(
                        id,
                        tournament -> {
                          tournaments.access().requireOrganiser(caller, tournament.head());
                          return change.apply(tournament);
                        }));
    latest = done;
    return done;
  }

  private CompletableFuture<Boolean> apply(String id, UnaryOperator<Tournament> change) {
    AtomicBoolean endedMeanwhile = new AtomicBoolean();
    return tournaments
        .find(id)
        .thenCompose(
            view ->
                writer.submit(
                    draft -> {
                      Optional<Tournament> current = draft.tournament(id);
                      if (current.isPresent()) {
                        draft.put(change.apply(current.get()));
                      } else if (view.tournament().state().isOver()) {
                        draft.amend(view.tournament(), change.apply(view.tournament()));
                      } else {
                        endedMeanwhile.set(true);
                      }
                    }))
        .thenCompose(
            done -> {
              tournaments.uncache(List.of(id));
              return endedMeanwhile.get() ? apply(id, change) : completedFuture(true);
            });
  }
}
