package parlor.door.api.account;

import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.SignedIn;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.net.http.Reply;
import parlor.net.http.Request;

/** Finds the account behind a request, or says why there is none. For any thread. */
public record Callers(Accounts accounts) {
  /** A person or a bot. */
  SignedIn any(Request request) {
    return request
        .token()
        .flatMap(accounts::signedIn)
        .orElseThrow(
            () ->
                new Refusal(
                    Code.UNAUTHORIZED,
                    "This needs the token of a device that is signed in, as in \"Authorization: Bearer <token>\"."));
  }

  public SignedIn person(Request request) {
    SignedIn user = any(request);
    if (user.account().bot() != null) {
      throw new Refusal(
          Code.FORBIDDEN,
          "That is a bot's token. A bot has one, and no devices, links, password or bots; POST /bot/token replaces it.");
    }
    return user;
  }

  String shownName(Account account) {
    return accounts.hiddenNames().shown(account.name());
  }

  Reply reply(int status, Accounts.Issued issued) {
    return Reply.json(
        status,
        Json.object().put("name", shownName(issued.account())).put("token", issued.token()));
  }
}
