package parlor.door;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.account.OperatorTokens;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.match.Player;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.play.PlayService;
import parlor.tournament.TournamentView;
import parlor.tournament.service.Competitions;
import parlor.tournament.service.TournamentAccess;
import parlor.tournament.service.TournamentService;

/** Keeps strangers from the HTTP routes of a server that is for members. For any thread. */
public final class MemberGate implements Routes.Guard {
  private static final Pattern BOARDS =
      Pattern.compile("/api/(stream|subscribe|unsubscribe|tables.*)");

  private final Accounts accounts;
  private final OperatorTokens operator;
  private final PlayService play;
  private final TournamentService tournaments;
  private final ProjectorStreams projectors;

  public MemberGate(
      Accounts accounts, OperatorTokens operator, PlayService play, Competitions competitions) {
    this.accounts = accounts;
    this.operator = operator;
    this.play = play;
    tournaments = competitions.tournaments();
    projectors = new ProjectorStreams(tournaments);
    competitions.listen(projectors);
  }

  @Override
  public Routes.Handler before(Routes.Handler handler, String template, Routes.Audience audience) {
    // What a bot reads there is its own, and no part of watching.
    boolean watches = audience == Routes.Audience.WATCHERS && !template.startsWith("/bot/");
    if (watches && accounts.members().settings().watch()) {
      return handler;
    }
    boolean takesSeatToken = watches || template.startsWith("/api/tables/");
    Routes.Handler guarded =
        request -> {
          String token = request.token().orElseThrow(MemberGate::unknown);
          Optional<String> projected = TournamentAccess.projectedBy(token);
          // The operator chooses their own token, which may have a dot too.
          if (watches && projected.isPresent() && !operator.is(token)) {
            return opensToProjector(template, request, projected.get(), token)
                .thenCompose(
                    opens -> {
                      if (!opens) {
                        throw unknown();
                      }
                      return handler
                          .handle(request)
                          .thenApply(reply -> projectors.tiedTo(projected.get(), reply));
                    });
          }
          requireMember(token, takesSeatToken);
          return handler.handle(request);
        };
    return new Routes.Handler() {
      @Override
      public CompletableFuture<? extends Reply> handle(Request request) {
        return guarded.handle(request);
      }

      /** A stranger may not have the server hold a long body. */
      @Override
      public int maxBodyBytes(Request headers) {
        int usual = guarded.maxBodyBytes(headers);
        int own = handler.maxBodyBytes(headers);
        return own <= usual || isMember(headers) ? own : usual;
      }
    };
  }

  private boolean isMember(Request request) {
    try {
      requireMember(request.token().orElseThrow(MemberGate::unknown), false);
      return true;
    } catch (Refusal stranger) {
      return false;
    }
  }

  /** A projector reads its own tournament, and the boards for as long as that is not over. */
  private CompletableFuture<Boolean> opensToProjector(
      String template, Request request, String id, String token) {
    Predicate<TournamentView> isItsOwn =
        view -> TournamentAccess.isProjector(token, view.tournament().head());
    if (template.startsWith("/api/tournaments/{id}") && request.path("id").equals(id)) {
      return tournaments
          .find(id)
          .thenApply(isItsOwn::test)
          .exceptionally(
              failure -> {
                Refusal refusal = Refusal.of(failure);
                throw refusal.code() == Code.NOT_FOUND ? unknown() : refusal;
              });
    }
    return completedFuture(
        BOARDS.matcher(template).matches()
            && tournaments.findUnfinished(id).filter(isItsOwn).isPresent());
  }

  private void requireMember(String token, boolean takesSeatToken) {
    Credentials caller = accounts.credentials(List.of(token));
    if (caller.playerId() != null) {
      accounts.members().requireMayPlay(caller.playerId());
    } else if (!(takesSeatToken && holdsMembersSeat(caller)) && !operator.is(token)) {
      throw unknown();
    }
  }

  private boolean holdsMembersSeat(Credentials caller) {
    return play.seatedWith(caller)
        .filter(accounts::stillOpens)
        .map(Player::id)
        .filter(accounts.members()::mayPlay)
        .isPresent();
  }

  private static Refusal unknown() {
    return new Refusal(
        Code.UNAUTHORIZED, "This server is for its members. Sign in, or send a member's token.");
  }
}
