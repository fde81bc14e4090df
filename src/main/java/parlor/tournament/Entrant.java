package parlor.tournament;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.HiddenNames;
import parlor.match.Player;

/**
 * One place in a tournament. A house bot may hold several.
 *
 * @param name unique in the tournament, such as {@code house/greedy#2}
 * @param address that entered it, if that is known
 * @param owner of a bot when it entered, whose results these stay if the bot is deleted
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Entrant(
    Player player,
    String name,
    Participation status,
    @Nullable String address,
    @Nullable String owner) {
  /** Whoever has left or was removed forfeits what remains. */
  public enum Participation {
    IN,
    LEFT,
    REMOVED
  }

  /** One that is nobody's bot. */
  public Entrant(Player player, String name, Participation status, @Nullable String address) {
    this(player, name, status, address, null);
  }

  public String shownName(HiddenNames hiddenNames) {
    return hiddenNames.shown(name);
  }

  public boolean isIn() {
    return status == Participation.IN;
  }

  /** The address that it counts against. */
  String enteredBy() {
    return requireNonNullElse(address, AddressQuota.NO_ADDRESS);
  }

  /** The first way of going is the one that is kept. */
  Entrant gone(Participation how) {
    return isIn() ? new Entrant(player, name, how, address, owner) : this;
  }

  public Entrant back() {
    return new Entrant(player, name, Participation.IN, address, owner);
  }
}
