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

  private static final SeatTokens OF_GUESTS = seat -> seat.kind() == Player.Kind.GUEST;

  public static final Claim NOBODY = new Claim(null, null, OF_GUESTS);

  /** For a guest's seat, or a spectator. Only the accounts can say what else a token opens. */
  public static Claim ofToken(String token) {
    return new Claim(Tokens.hash(token), null, OF_GUESTS);
  }

  public static Claim ofPlayer(String playerId) {
    return new Claim(null, playerId, OF_GUESTS);
  }

  public boolean holds(Player player) {
    return !player.isOpen()
        && (player.id().equals(playerId)
            || (tokenHash != null
                && tokenHash.equals(player.tokenHash())
                && seatTokens.stillOpens(player)));
  }
}
