package parlor.door;

import java.util.List;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.account.OperatorTokens;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.match.Player;
import parlor.net.http.Routes;
import parlor.play.PlayService;
import parlor.tournament.service.TournamentService;

/** Keeps strangers from the HTTP routes of a server that is for members. For any thread. */
public record MemberGate(
    Accounts accounts, OperatorTokens operator, PlayService play, TournamentService tournaments)
    implements Routes.Guard {
  @Override
  public Routes.Handler before(Routes.Handler handler, String template, Routes.Audience audience) {
    // What a bot reads there is its own, and no part of watching.
    boolean watches = audience == Routes.Audience.WATCHERS && !template.startsWith("/bot/");
    if (watches && accounts.members().settings().watch()) {
      return handler;
    }
    boolean takesSeatToken = watches || template.startsWith("/api/tables/");
    return request -> {
      requireMember(request.token().orElseThrow(MemberGate::unknown), takesSeatToken);
      return handler.handle(request);
    };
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
