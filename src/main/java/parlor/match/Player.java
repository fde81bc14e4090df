package parlor.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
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
 * @param device the number of one of its account's devices. The seat's token works while that one
 *     is signed in
 * @param version of its code, from 1, if this is a bot that Parlor runs
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Player(
    String id,
    String name,
    Kind kind,
    @Nullable String tokenHash,
    boolean botApi,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) @JsonProperty("tokenEpoch") int device,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) int version) {
  private static final String ANONYMOUS_IDS = "bot:team:anon:";

  /** {@code OPEN} is a seat that waits for its invite to be used. */
  public enum Kind {
    GUEST,
    ACCOUNT,
    BOT,
    ANONYMOUS_BOT,
    HOUSE,
    OPEN;

    /** The store has one word for both kinds of bot. */
    @JsonValue
    String stored() {
      return (this == ANONYMOUS_BOT ? BOT : this).name();
    }
  }

  public Player(String id, String name, Kind kind, @Nullable String tokenHash, boolean botApi) {
    this(id, name, kind, tokenHash, botApi, 0, 0);
  }

  /** A bot that Parlor runs, and that has no account. */
  public static Player run(String id, String name, int version) {
    return new Player(id, name, Kind.BOT, null, false, 0, version);
  }

  /** In the store, only its id tells an anonymous bot from a registered one. */
  @JsonCreator
  static Player stored(
      @JsonProperty("id") String id,
      @JsonProperty("name") String name,
      @JsonProperty("kind") String kind,
      @JsonProperty("tokenHash") @Nullable String tokenHash,
      @JsonProperty("botApi") boolean botApi,
      @JsonProperty("tokenEpoch") int device,
      @JsonProperty("version") int version) {
    return new Player(
        id,
        name,
        id.startsWith(ANONYMOUS_IDS) ? Kind.ANONYMOUS_BOT : Kind.valueOf(kind),
        tokenHash,
        botApi,
        device,
        version);
  }

  public static Player guest(String name) {
    return new Player("guest:" + UUID.randomUUID(), name, Kind.GUEST, null, false);
  }

  /** A guest who is the same player wherever this token is given a seat. */
  public static Player guest(String name, String token) {
    String hash = Tokens.hash(token);
    return new Player(guestId(hash), name, Kind.GUEST, hash, false);
  }

  public static String guestId(String tokenHash) {
    return "guest:" + UUID.nameUUIDFromBytes(tokenHash.getBytes(UTF_8));
  }

  public static Player invited(String code) {
    return new Player("open", "open", Kind.OPEN, Tokens.hash(code), false);
  }

  /** The house bot that plays by this strategy, such as {@code greedy}. */
  public static Player house(String strategy) {
    return new Player("bot:team:house:" + strategy, "house/" + strategy, Kind.HOUSE, null, false);
  }

  public Player withToken(String token) {
    return new Player(id, name, kind, Tokens.hash(token), botApi, device, version);
  }

  /** What its credentials may name it by: see {@code Credentials.key}. */
  public List<String> keys() {
    return tokenHash == null ? List.of(id) : List.of(id, tokenHash);
  }

  public boolean isHouse() {
    return kind == Kind.HOUSE;
  }

  /** Whether Parlor runs its code, so that nobody else may move for it. */
  public boolean isRun() {
    return version > 0;
  }

  public boolean isOpen() {
    return kind == Kind.OPEN;
  }

  /** Registered or anonymous, but not the house's. */
  boolean isBot() {
    return kind == Kind.BOT || kind == Kind.ANONYMOUS_BOT;
  }

  public boolean isHuman() {
    return !isBot() && !isHouse();
  }

  /** What a search of the history finds it by. Guests may have had an account's name before it. */
  public String historyKey() {
    return Names.fold(kind == Kind.ACCOUNT ? id : name);
  }
}
