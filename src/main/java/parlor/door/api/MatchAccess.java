package parlor.door.api;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.json.TableList;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.net.http.Request;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.message.TableSnapshot;

/** Finds the match and the seat that a request names, and words a refusal. For any thread. */
record MatchAccess(PlayService play, Accounts accounts) {
  /** The path of the routes about one match. */
  static final String MATCH = "/api/tables/{t}/matches/{k}";

  private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,8}");

  /** A match, and the caller who may see it. */
  record Admitted(TableSnapshot snapshot, Credentials credentials) {
    Match match() {
      return snapshot.match();
    }
  }

  Credentials credentials(Request request) {
    return accounts.credentials(request.tokens());
  }

  /** The match of a route under {@link #MATCH}. */
  CompletableFuture<Admitted> byNumber(Request request) {
    String number = request.path("k");
    if (!NUMBER.matcher(number).matches()) {
      throw TableList.noTable();
    }
    Credentials credentials = credentials(request);
    return admit(
            play.find(Ids.parseTable(request.path("t")), Integer.parseInt(number), credentials),
            credentials)
        .thenApply(found -> found.orElseThrow(TableList::noTable));
  }

  /** Empty if there is none, or the caller may not see it. */
  CompletableFuture<Optional<Admitted>> byId(long id, Request request) {
    Credentials credentials = credentials(request);
    return admit(play.find(id, credentials), credentials);
  }

  private CompletableFuture<Optional<Admitted>> admit(
      CompletableFuture<Optional<TableSnapshot>> lookup, Credentials credentials) {
    return lookup.thenApply(
        found -> {
          found
              .flatMap(snapshot -> play.table(snapshot.table()))
              .ifPresent(now -> play.seenAt(now, credentials));
          return found.map(snapshot -> new Admitted(snapshot, credentials));
        });
  }

  /**
   * The seat that a request names, if its token holds it; or, if it names none, the token's own.
   */
  Seat seat(Admitted caller, Optional<Long> named) {
    List<Seat> held = play.seatsIn(caller.snapshot(), caller.credentials());
    if (held.isEmpty()) {
      throw noSeat(caller.match(), caller.credentials());
    }
    int own = held.get(0).number();
    long wanted = named.orElse((long) own);
    return held.stream()
        .filter(seat -> seat.number() == wanted)
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    Code.FORBIDDEN,
                    "That token holds seat " + own + " in this match, not seat " + wanted + "."));
  }

  private Refusal noSeat(Match match, Credentials credentials) {
    String hash = credentials.tokenHash();
    if (match.plan().seatedWith(hash).isPresent()) {
      return new Refusal(
          Code.UNAUTHORIZED,
          "That seat token stopped with its account's token. Use the account's new one.");
    }
    boolean known =
        hash != null
            && (credentials.playerId() != null
                || match.plan().isPrivate()
                || play.ofToken(hash).isPresent());
    return known
        ? new Refusal(Code.FORBIDDEN, "That token holds no seat in this match.")
        : new Refusal(
            Code.UNAUTHORIZED,
            "This needs the seat's token, in \"Authorization: Bearer\" or in ?token=.");
  }
}
