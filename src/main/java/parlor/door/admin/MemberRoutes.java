package parlor.door.admin;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import parlor.account.Account;
import parlor.account.Membership;
import parlor.base.Json;
import parlor.base.Spelling;
import parlor.door.json.LinkJson;
import parlor.net.http.Reply;
import parlor.net.http.Request;
import parlor.net.json.Fields;

/** The operator's list of members, and what can be done for one person. */
record MemberRoutes(AdminDoor.Parts parts, PlayerRoutes players) {
  static ObjectNode member(Account account) {
    Membership member = requireNonNull(account.member());
    return Json.object()
        .put("name", account.name())
        .put("role", member.role().word())
        .put("group", member.group())
        .put("email", member.email());
  }

  CompletableFuture<Reply> list(Request request) {
    return parts
        .slowWork()
        .supply(
            () ->
                Reply.json(
                    200,
                    parts
                        .accounts()
                        .members()
                        .all()
                        .sorted(Comparator.comparing(Account::name, String.CASE_INSENSITIVE_ORDER))
                        .map(this::listed)
                        .toList()));
  }

  private ObjectNode listed(Account account) {
    ObjectNode json =
        member(account)
            .put("revoked", account.isRevoked())
            .put("devices", account.secrets().devices().size())
            .put(
                "last_seen_at",
                account.secrets().wasEverSignedIn()
                    ? Instant.ofEpochMilli(account.lastUsed()).toString()
                    : null);
    parts.accounts().bots().of(account.id()).stream()
        .map(Account::name)
        .forEach(json.putArray("bots")::add);
    return json;
  }

  /** A field that is left out stays, and an empty one is cleared. */
  CompletableFuture<Reply> set(Request request) {
    Account account = players.account(request);
    Fields body = request.body();
    Optional<Membership> old = Optional.ofNullable(account.member());
    Membership member =
        Membership.of(
            body.optionalText("role").or(() -> old.map(kept -> kept.role().word())).orElse(""),
            body.optionalText("group").or(() -> old.map(Membership::group)).orElse(""),
            body.optionalText("email").or(() -> old.map(Membership::email)).orElse(""));
    return parts
        .accounts()
        .members()
        .set(account.id(), member)
        .thenApply(
            done ->
                AdminDoor.done(
                    Spelling.quote(account.name())
                        + " is a member: "
                        + member.role().word()
                        + (member.group() == null
                            ? ", in no group."
                            : ", in the group " + Spelling.quote(member.group()) + ".")));
  }

  CompletableFuture<Reply> link(Request request) {
    Account account = players.account(request);
    String baseUrl = request.baseUrl();
    return parts
        .links()
        .makeFor(account.id())
        .thenCompose(
            made ->
                parts
                    .slowWork()
                    .supply(
                        () ->
                            Reply.json(
                                200,
                                AdminDoor.noted(
                                        "Made a sign-in link for "
                                            + Spelling.quote(account.name())
                                            + ".")
                                    .setAll(LinkJson.of(account.name(), made, baseUrl)))));
  }

  CompletableFuture<Reply> delete(Request request) {
    Account account = players.account(request);
    return parts
        .deletion()
        .delete(Set.of(account.id()))
        .thenApply(done -> AdminDoor.done("Deleted " + Spelling.quote(account.name()) + "."));
  }
}
