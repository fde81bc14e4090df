package parlor.match;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import parlor.base.AddressQuota;
import parlor.base.Hashes;
import parlor.base.HiddenNames;
import parlor.game.Game;

/**
 * What a match starts from.
 *
 * @param number counts the table's matches from 1
 * @param seed the server's half of the dice, in hex: secret until the match and its mirror are over
 * @param score the series before this match: wins by first-match seat
 * @param mirror the match that has the same dice, if any
 * @param address of the client that asked for the table, if one did. The archive does not keep it
 * @param botsUnnamed whether a bot's id, which spells its name, is kept out of the dice
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Header(
    long id,
    long table,
    int number,
    int rulesVersion,
    long openedAt,
    String seed,
    Plan plan,
    List<Integer> score,
    @Nullable Long mirror,
    @Nullable String address,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean botsUnnamed) {
  /**
   * A seed that the dice have read must stay in the record, whoever is hidden later. Only the Dice
   * Chess protocol asks for a bot's id there.
   */
  public static boolean leavesBotsUnnamed(Game<?> game, Plan plan, HiddenNames hiddenNames) {
    return (game.usesDice() && !game.waitsForClientSeeds())
        || plan.seats().stream().map(Player::name).anyMatch(hiddenNames::isHidden);
  }

  /** The client seed of a seat that sends none. */
  String defaultClientSeed(int seat) {
    Player player = plan.seats().get(seat);
    return botsUnnamed && player.isBot() ? numberedSeed(seat) : player.id();
  }

  /** A client seed that says nothing of who sits there. */
  public static String numberedSeed(int seat) {
    return "seat " + seat;
  }

  /** The address that the table counts against. */
  public String openedFrom() {
    return requireNonNullElse(address, AddressQuota.NO_ADDRESS);
  }

  public Header withoutAddress() {
    return new Header(
        id, table, number, rulesVersion, openedAt, seed, plan, score, mirror, null, botsUnnamed);
  }

  /** The SHA-256 of the seed, which is public from the start. */
  public String commitment() {
    return Hashes.sha256(HexFormat.of().parseHex(seed));
  }

  /** The seat that this seat's player had in the table's first match. */
  public int firstSeat(int seat) {
    return (seat + number - 1) % plan.seats().size();
  }

  /** Of a mirror pair, the match that takes its client seeds from the other. */
  public boolean isSecondMirror() {
    return mirror != null && mirror < id;
  }

  Header withSeat(int seat, Player player) {
    List<Player> seats = new ArrayList<>(plan.seats());
    seats.set(seat, player);
    return new Header(
        id,
        table,
        number,
        rulesVersion,
        openedAt,
        seed,
        plan.withSeats(seats),
        score,
        mirror,
        address,
        botsUnnamed);
  }
}
