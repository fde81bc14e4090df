package parlor.door.spectate;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import parlor.account.Accounts;
import parlor.account.Claim;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.net.Request;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Standing;

/** Finds the match and the seat that a request names, and words a refusal. For any thread. */
record Access(PlayService play, Accounts accounts) {
  /** The path of the routes about one match. */
  static final String MATCH = "/api/tables/{t}/matches/{k}";

  private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,8}");

  /** A match, and the caller who may see it. */
  record Admitted(Standing standing, Claim claim) {
    Match match() {
      return standing.match();
    }
  }

  Claim claim(Request request) {
    return accounts.claim(request.token().orElse(null));
  }

  /** The match of a route under {@link #MATCH}. */
  CompletableFuture<Admitted> byNumber(Request request) {
    String number = request.path("k");
    if (!NUMBER.matcher(number).matches()) {
      throw Listing.noTable();
    }
    Claim claim = claim(request);
    return admit(
        play.find(Ids.parseTable(request.path("t")), Integer.parseInt(number), claim), claim);
  }

  CompletableFuture<Admitted> byId(Request request) {
    Claim claim = claim(request);
    return admit(play.find(Ids.parseMatch(request.path("id")), claim), claim);
  }

  private CompletableFuture<Admitted> admit(
      CompletableFuture<Optional<Standing>> lookup, Claim claim) {
    return lookup.thenApply(
        found -> {
          Standing standing = found.orElseThrow(Listing::noTable);
          play.table(standing.table()).ifPresent(now -> play.seenAt(now, claim));
          return new Admitted(standing, claim);
        });
  }

  /**
   * The seat that a request names, if its token holds it; or, if it names none, the token's own.
   */
  Seat seat(Admitted caller, Optional<Long> named) {
    List<Seat> held = play.seatsIn(caller.standing(), caller.claim());
    if (held.isEmpty()) {
      throw noSeat(caller.match(), caller.claim());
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

  private Refusal noSeat(Match match, Claim claim) {
    String hash = claim.tokenHash();
    if (hash != null
        && match.seats().stream()
            .anyMatch(seat -> !seat.isOpen() && hash.equals(seat.tokenHash()))) {
      return new Refusal(
          Code.UNAUTHORIZED,
          "That seat token stopped with its account's token. Use the account's new one.");
    }
    boolean known =
        hash != null
            && (claim.playerId() != null
                || match.plan().isPrivate()
                || play.ofToken(hash).isPresent());
    return known
        ? new Refusal(Code.FORBIDDEN, "That token holds no seat in this match.")
        : new Refusal(
            Code.UNAUTHORIZED,
            "This needs the seat's token, in \"Authorization: Bearer\" or in ?token=.");
  }
}
