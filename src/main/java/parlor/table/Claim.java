package parlor.table;

import org.jspecify.annotations.Nullable;
import parlor.base.Tokens;

/**
 * What a request shows for itself.
 *
 * @param tokenHash of the seat or watch token, if it has one
 * @param playerId of the account or session that it comes from, if any
 * @param seatTokens is asked each time, so a claim that is kept loses a seat whose token stops
 */
public record Claim(@Nullable String tokenHash, @Nullable String playerId, SeatTokens seatTokens) {
  /** A seat token stops with the account token that fetched it. */
  public interface SeatTokens {
    boolean stillOpens(Player seat);
  }

  public Claim(@Nullable String tokenHash, @Nullable String playerId) {
    this(tokenHash, playerId, seat -> true);
  }

  public static final Claim NOBODY = new Claim(null, null);

  public static Claim ofToken(String token) {
    return new Claim(Tokens.hash(token), null);
  }

  public static Claim ofPlayer(String playerId) {
    return new Claim(null, playerId);
  }

  public boolean holds(Player player) {
    return !player.isOpen()
        && (player.id().equals(playerId)
            || (tokenHash != null
                && tokenHash.equals(player.tokenHash())
                && seatTokens.stillOpens(player)));
  }
}
