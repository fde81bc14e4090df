package parlor.door.api.tournament;

import java.util.Optional;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.OperatorTokens;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.net.http.Request;
import parlor.tournament.Tournament;
import parlor.tournament.service.TournamentAccess;

/** Finds who is behind a request about tournaments, or says why nobody is. For any thread. */
public record TournamentCallers(Accounts accounts, OperatorTokens operator) {
  /** The id of the account that asks, or {@link Tournament#ADMIN}. */
  Optional<String> id(Request request) {
    return request
        .token()
        .flatMap(
            token ->
                operator.is(token)
                    ? Optional.of(Tournament.ADMIN)
                    : accounts.authenticate(token).map(Account::id));
  }

  String requireId(Request request) {
    return id(request)
        .orElseThrow(
            () ->
                new Refusal(
                    Code.UNAUTHORIZED,
                    "This needs an account's or a bot's token. POST /api/accounts {\"name\"} makes one."));
  }

  TournamentAccess.Reader reader(Request request) {
    return new TournamentAccess.Reader(
        id(request).orElse(null), accounts.credentials(request.tokens()), request.tokens());
  }

  static String token(Request request) {
    return request
        .token()
        .orElseThrow(
            () ->
                new Refusal(
                    Code.UNAUTHORIZED,
                    "This needs a token, as in \"Authorization: Bearer <token>\"."));
  }
}
