package parlor.door.admin;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.door.Door;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.json.Fields;

/** What the operator can do about one player. */
final class PlayerRoutes {
  private static final int MAX_NAME_CHARS = 200;

  private final Accounts accounts;
  private final List<? extends Door> doors;
  private final HiddenNames hiddenNames;

  PlayerRoutes(Accounts accounts, List<? extends Door> doors) {
    this.accounts = accounts;
    this.doors = doors;
    hiddenNames = accounts.hiddenNames();
  }

  private static String name(Request request, String field) {
    Fields body = request.body();
    String name = body.text(field).strip();
    if (name.isEmpty() || name.length() > MAX_NAME_CHARS) {
      throw body.invalid(field, "must have 1 to " + MAX_NAME_CHARS + " characters");
    }
    return name;
  }

  CompletableFuture<Reply> disconnect(Request request) {
    String player = name(request, "player");
    int closed = doors.stream().mapToInt(door -> door.disconnect(player)).sum();
    if (closed == 0) {
      throw new Refusal(
          Code.NOT_FOUND,
          "No player " + Spelling.quote(player) + " has a line connection or a bot's stream.");
    }
    return AdminDoor.done(
            "Disconnected " + Spelling.quote(player) + ". Connections closed: " + closed + ".")
        .now();
  }

  CompletableFuture<Reply> revoke(Request request) {
    Account account = account(request);
    return accounts
        .revoke(account.id())
        .thenApply(
            done -> AdminDoor.done("Revoked the token of " + Spelling.quote(account.name()) + "."));
  }

  CompletableFuture<Reply> reissue(Request request) {
    Account account = account(request);
    return accounts
        .reissue(account.id())
        .thenApply(
            issued ->
                Reply.json(
                    200,
                    AdminDoor.noted("Gave " + Spelling.quote(account.name()) + " a new token.")
                        .put("token", issued.token())));
  }

  Account account(Request request) {
    String player = name(request, "player");
    return accounts
        .byAnyName(player)
        .orElseThrow(
            () ->
                new Refusal(
                    Code.NOT_FOUND,
                    "There is no account "
                        + Spelling.quote(player)
                        + ". A bot's name is team/name."));
  }

  CompletableFuture<Reply> hide(Request request) {
    String name = name(request, "name");
    return hiddenNames
        .hide(name)
        .thenApply(
            durable -> {
              doors.forEach(Door::namesChanged);
              return AdminDoor.done("That name now shows as " + hiddenNames.shown(name) + ".");
            });
  }

  CompletableFuture<Reply> unhide(Request request) {
    String name = name(request, "name");
    return hiddenNames
        .unhide(name)
        .thenApply(
            durable -> {
              doors.forEach(Door::namesChanged);
              return AdminDoor.done(Spelling.quote(name) + " shows again.");
            });
  }
}
