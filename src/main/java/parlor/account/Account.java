package parlor.account;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.match.Player;

/**
 * A person or a bot that holds a token.
 *
 * @param id public, such as {@code bot:team:acme:rook} or {@code user:} and a UUID
 * @param name the player's name; a bot's is {@code team/name}
 * @param lastUsed the date on which an anonymous bot's token was last seen, roughly
 * @param address that signed it up, if that is known
 * @param tokenEpoch how often its token has been replaced
 * @param revoked whether nobody was told its present token
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Account(
    String id,
    String name,
    String tokenHash,
    long lastUsed,
    @Nullable Bot bot,
    @Nullable String address,
    int tokenEpoch,
    boolean revoked) {
  public Player.Kind kind() {
    if (bot == null) {
      return Player.Kind.ACCOUNT;
    }
    return bot.team().equals(Bot.ANONYMOUS_TEAM) ? Player.Kind.ANONYMOUS_BOT : Player.Kind.BOT;
  }

  public boolean isAnonymous() {
    return kind() == Player.Kind.ANONYMOUS_BOT;
  }

  public boolean isRevoked() {
    return revoked;
  }

  /** The address that it counts against. */
  public String madeBy() {
    return requireNonNullElse(address, AddressQuota.NO_ADDRESS);
  }

  /** This account in a seat that it plays by any door but the bot API. */
  public Player player() {
    return player(false);
  }

  /** This account in a seat that it plays through the bot API, if it is a bot. */
  public Player botPlayer() {
    return player(bot != null);
  }

  /** The same at a table of this game, which a bot must have signed up for. */
  public Player playerOf(String game) {
    if (bot != null) {
      bot.requirePlays(game);
    }
    return botPlayer();
  }

  private Player player(boolean botApi) {
    return new Player(id, name, kind(), null, botApi, tokenEpoch);
  }

  Account withBot(BotChange change) {
    Bot changed = change.applyTo(requireNonNull(bot));
    return new Account(id, name, tokenHash, lastUsed, changed, address, tokenEpoch, revoked);
  }

  Account withToken(String newHash, boolean untold) {
    Bot offered = untold && bot != null ? bot.withOpenness(false, bot.description()) : bot;
    return new Account(id, name, newHash, lastUsed, offered, address, tokenEpoch + 1, untold);
  }

  Account usedOn(long date) {
    return new Account(id, name, tokenHash, date, bot, address, tokenEpoch, revoked);
  }
}
