package parlor.lobby;

import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.game.Catalog;
import parlor.play.PlayService;

/**
 * The ways in which players find each other, each of which ends by opening a table. For any thread.
 */
public final class Matchmaking {
  /**
   * How it behaves.
   *
   * @param countdown how long a lobby waits for more players once enough are ready
   * @param botTurnCap limits each turn of a match against a bot that has no other clock
   * @param noOffers why no challenge or seek is taken, on a server that makes all matches itself
   */
  public record Settings(Duration countdown, Duration botTurnCap, Optional<String> noOffers) {}

  /**
   * What it is handed.
   *
   * @param creations counts a lobby's table against an address, or refuses
   * @param coin decides who has the first seat after a seek or a challenge
   */
  public record Parts(
      Catalog catalog,
      PlayService play,
      Accounts accounts,
      Consumer<String> creations,
      Time time,
      BooleanSupplier coin) {}

  private final Settings settings;
  private final BooleanSupplier coin;
  private final Queues queues;
  private final Challenges challenges;
  private final Seeks seeks;
  private final Opponents opponents;
  private final LobbyLeases leases;
  private final MatchOffers offers;
  private final Rematches rematches;

  public Matchmaking(Settings settings, Parts parts) {
    this.settings = settings;
    coin = parts.coin();
    queues = new Queues(parts, settings.countdown());
    challenges = new Challenges(parts.play(), parts.accounts().hiddenNames(), parts.time());
    seeks = new Seeks(parts.play(), parts.time(), parts.coin());
    opponents =
        new Opponents(parts.catalog(), parts.accounts(), parts.play(), settings.botTurnCap());
    leases = new LobbyLeases(queues, parts.time());
    offers = new MatchOffers(parts.play(), parts.accounts(), parts.time());
    rematches = new Rematches(parts.play(), parts.accounts(), this);
    parts.accounts().onRevoke(leases::leave);
    parts.accounts().onRevoke(offers::withdrawAllOf);
    parts.accounts().onRevoke(challenges::withdrawAllOf);
    parts.accounts().onRevoke(seeks::withdrawAllOf);
  }

  /** Refuses if this server takes no challenges or seeks. */
  public void requireOffers() {
    settings
        .noOffers()
        .ifPresent(
            why -> {
              throw new Refusal(Code.FORBIDDEN, why);
            });
  }

  /** The first seat or the second, by the coin. */
  public int drawSeat() {
    return coin.getAsBoolean() ? 0 : 1;
  }

  public Queues queues() {
    return queues;
  }

  public Challenges challenges() {
    return challenges;
  }

  public Seeks seeks() {
    return seeks;
  }

  public Opponents opponents() {
    return opponents;
  }

  public LobbyLeases leases() {
    return leases;
  }

  public MatchOffers offers() {
    return offers;
  }

  public Rematches rematches() {
    return rematches;
  }
}
