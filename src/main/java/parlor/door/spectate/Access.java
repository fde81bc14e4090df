package parlor.door.spectate;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.net.Request;
import parlor.table.Claim;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Player;
import parlor.table.Standing;
import parlor.table.Tables;

/** Finds the match that a request names, and the seat that its token holds. For any thread. */
public record Access(Tables tables, Accounts accounts) {
  /** The path of the routes about one match. */
  static final String MATCH = "/api/tables/{t}/matches/{k}";

  private static final Pattern NUMBER = Pattern.compile("[1-9][0-9]{0,8}");

  /** A match, and the claim that was let in to it. */
  record Visit(Match match, Claim claim) {}

  Claim claim(Request request) {
    return accounts.claim(request.token().orElse(null));
  }

  /** The match of a route under {@link #MATCH}. */
  CompletableFuture<Visit> visit(Request request) {
    String number = request.path("k");
    if (!NUMBER.matcher(number).matches()) {
      throw Listing.noTable();
    }
    return admit(tables.find(Ids.parseTable(request.path("t")), Integer.parseInt(number)), request);
  }

  CompletableFuture<Visit> admit(CompletableFuture<Optional<Standing>> lookup, Request request) {
    Claim claim = claim(request);
    return lookup.thenApply(
        found -> {
          Match match =
              found
                  .map(Standing::match)
                  .filter(one -> one.plan().admits(claim))
                  .orElseThrow(Listing::noTable);
          tables.directory().table(match.header().table()).ifPresent(at -> Listing.seen(at, claim));
          return new Visit(match, claim);
        });
  }

  /**
   * The seat that a request names, if its token holds it; or, if it names none, the token's own.
   */
  int seat(Visit visit, Optional<Long> named) {
    Claim claim = visit.claim();
    List<Player> seats = visit.match().seats();
    OptionalInt own = visit.match().plan().seatOf(claim);
    if (own.isEmpty()) {
      String hash = claim.tokenHash();
      if (hash != null
          && seats.stream().anyMatch(seat -> !seat.isOpen() && hash.equals(seat.tokenHash()))) {
        throw new Refusal(
            Code.UNAUTHORIZED,
            "That seat token stopped with its account's token. Use the account's new one.");
      }
      throw isKnown(visit)
          ? new Refusal(Code.FORBIDDEN, "That token holds no seat in this match.")
          : new Refusal(
              Code.UNAUTHORIZED,
              "This needs the seat's token, in \"Authorization: Bearer\" or in ?token=.");
    }
    long seat = named.orElse((long) own.getAsInt());
    if (seat >= seats.size() || !claim.holds(seats.get((int) seat))) {
      throw new Refusal(
          Code.FORBIDDEN,
          "That token holds seat " + own.getAsInt() + " in this match, not seat " + seat + ".");
    }
    return (int) seat;
  }

  private boolean isKnown(Visit visit) {
    String hash = visit.claim().tokenHash();
    return hash != null
        && (visit.claim().playerId() != null
            || visit.match().plan().isPrivate()
            || tables.directory().ofToken(hash).isPresent());
  }
}
