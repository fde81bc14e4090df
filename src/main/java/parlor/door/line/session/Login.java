package parlor.door.line.session;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.match.Player;

/**
 * What the store keeps of a session, under its token's hash.
 *
 * @param accountHash of the account token that it logged in with
 * @param seatHash of the seat token that it joined a table with
 * @param since the date from which a match that ended may still be news to it
 * @param address that began it, and that it counts against
 * @param results the finished matches whose results it may not have heard, oldest first
 * @param words whether its player has come to it in plain words
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record Login(
    Player player,
    @Nullable String accountHash,
    @Nullable String seatHash,
    long since,
    String address,
    List<Long> results,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean words) {
  public Login {
    address = requireNonNullElse(address, AddressQuota.NO_ADDRESS);
    results = requireNonNullElse(results, List.of());
  }

  /** The same session, which its account has logged in to again. */
  Login takenOver(Player newPlayer, @Nullable String newAccountHash) {
    return new Login(newPlayer, newAccountHash, seatHash, since, address, results, words);
  }

  Login withSeat(@Nullable String hash) {
    return new Login(player, accountHash, hash, since, address, results, words);
  }

  Login withResults(List<Long> matches) {
    return new Login(player, accountHash, seatHash, since, address, matches, words);
  }

  Login toldUntil(long date) {
    return new Login(player, accountHash, seatHash, date, address, List.of(), words);
  }

  Login inWords() {
    return new Login(player, accountHash, seatHash, since, address, results, true);
  }
}
