package parlor.account;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import parlor.base.Tokens;
import parlor.match.Player;

/**
 * What a request shows for itself. {@link Accounts#holds} says which seats that opens.
 *
 * @param tokenHash of the seat or watch token, if it has one
 * @param playerId of the account or session that it comes from, if any
 * @param device whose token it has, if it has an account's
 */
public record Credentials(
    @Nullable String tokenHash, @Nullable String playerId, @Nullable DeviceId device) {
  public static final Credentials NOBODY = new Credentials(null, null);

  public Credentials(@Nullable String tokenHash, @Nullable String playerId) {
    this(tokenHash, playerId, null);
  }

  /** For a seat token or a watch token. */
  public static Credentials ofToken(String token) {
    return new Credentials(Tokens.hash(token), null);
  }

  public static Credentials ofPlayer(String playerId) {
    return new Credentials(null, playerId);
  }

  /**
   * Its player's id or else its token's hash: one of the {@link Player#keys} of each of its seats.
   */
  public String key() {
    return playerId != null ? playerId : requireNonNull(tokenHash);
  }

  /** The id of its account, or of the guest whom its token would have seated. */
  public String personId() {
    return playerId != null ? playerId : Player.guestId(key());
  }
}
