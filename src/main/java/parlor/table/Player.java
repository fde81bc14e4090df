package parlor.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import parlor.base.Names;
import parlor.base.Tokens;

/**
 * Whoever holds a seat.
 *
 * @param id public
 * @param tokenHash of the seat's own token, or of the invite to an open seat
 * @param botApi whether the seat is played through the bot API
 * @param tokenEpoch its account's when it sat down. The seat's token works while that is unchanged
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Player(
    String id,
    String name,
    Kind kind,
    @Nullable String tokenHash,
    boolean botApi,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int tokenEpoch) {
  /** {@code OPEN} is a seat that waits for its invite to be used. */
  public enum Kind {
    GUEST,
    ACCOUNT,
    BOT,
    HOUSE,
    OPEN
  }

  public Player(String id, String name, Kind kind, @Nullable String tokenHash, boolean botApi) {
    this(id, name, kind, tokenHash, botApi, 0);
  }

  public static Player guest(String name) {
    return new Player("guest:" + UUID.randomUUID(), name, Kind.GUEST, null, false);
  }

  public static Player invited(String code) {
    return new Player("open", "open", Kind.OPEN, Tokens.hash(code), false);
  }

  /** The house bot that plays by this strategy, such as {@code greedy}. */
  public static Player house(String strategy) {
    return new Player("bot:team:house:" + strategy, "house/" + strategy, Kind.HOUSE, null, false);
  }

  public Player withToken(String token) {
    return new Player(id, name, kind, Tokens.hash(token), botApi, tokenEpoch);
  }

  public boolean isHouse() {
    return kind == Kind.HOUSE;
  }

  public boolean isOpen() {
    return kind == Kind.OPEN;
  }

  public boolean isHuman() {
    return kind != Kind.BOT && kind != Kind.HOUSE;
  }

  /** What a search of the history finds it by. Guests may have had an account's name before it. */
  public String historyKey() {
    return Names.fold(kind == Kind.ACCOUNT ? id : name);
  }
}
