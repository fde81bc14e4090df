package parlor.door.api.hosting;

import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.bots.hosted.Trials;
import parlor.door.api.account.Callers;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Player;
import parlor.match.record.BotLogs;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.http.Routes;
import parlor.table.message.TableSnapshot;

/** {@code GET /api/matches/{id}/logs}: what the caller's hosted bots wrote in a finished match. */
record LogRoute(HostingRoutes.Parts parts) implements Routes.Handler {
  @Override
  public CompletableFuture<Reply> handle(Request request) {
    Predicate<Player> isOwn =
        parts.isOperator(request)
            ? seat -> true
            : isBotOf(new Callers(parts.accounts()).person(request).account());
    // A match may be private, and still the caller's bot's.
    return parts
        .play()
        .findWith(Ids.parseMatch(request.path("id")), isOwn.and(Player::isRun))
        .thenApply(
            found ->
                found
                    .map(TableSnapshot::match)
                    .orElseThrow(
                        () ->
                            new Refusal(
                                Code.NOT_FOUND, "No hosted bot of yours played such a match.")))
        .thenCompose(match -> parts.slowWork().supply(() -> reply(match, isOwn)));
  }

  private Predicate<Player> isBotOf(Account person) {
    Accounts accounts = parts.accounts();
    return seat ->
        Trials.wasOf(person.id(), seat)
            || accounts.bots().of(person.id()).stream()
                .anyMatch(bot -> accounts.holds(Credentials.ofPlayer(bot.id()), seat));
  }

  private static Reply reply(Match match, Predicate<Player> isOwn) {
    if (!match.isOver()) {
      throw new Refusal(Code.CONFLICT, "The match is not over, and its logs may tell its secrets.");
    }
    return Reply.json(200, Json.object().set("seats", BotLogs.of(match, isOwn)))
        .with("Cache-Control", "no-store");
  }
}
