package parlor.lobby;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.play.Seat;
import parlor.table.message.TableSnapshot;

/**
 * Plays a table again: at once against bots, and against people once each has asked. For any
 * thread.
 */
public final class Rematches {
  /** One of the two: the offer if it waits for someone, or else the table. */
  public record Asked(Optional<MatchOffer> offer, Optional<Long> table) {}

  private final PlayService play;
  private final Accounts accounts;
  private final Matchmaking matchmaking;

  Rematches(PlayService play, Accounts accounts, Matchmaking matchmaking) {
    this.play = play;
    this.accounts = accounts;
    this.matchmaking = matchmaking;
  }

  /** Everyone keeps their token and moves down one seat. Asking twice is asking once. */
  public CompletableFuture<Asked> ask(Seat seat, String address) {
    requirePossible(seat);
    long table = seat.snapshot().table();
    String key = "rematch:" + table;
    Optional<CompletableFuture<TableSnapshot>> earlier = play.openedWith(key);
    if (earlier.isPresent()) {
      return earlier.get().thenApply(Rematches::started);
    }
    Plan old = seat.match().plan();
    List<Player> seats =
        old.rotated().seats().stream().map(player -> again(player, old.game())).toList();
    Plan plan = Plan.of(old.game(), seats, old.clock()).asSeries(old.bestOf()).withKey(key);
    if (old.isPrivate()) {
      plan = plan.asPrivate();
    }
    if (seats.stream()
        .filter(Player::isHuman)
        .map(Player::id)
        .allMatch(seat.player().id()::equals)) {
      return play.open(plan, address).thenApply(Rematches::started);
    }
    matchmaking.requireOffers();
    return matchmaking
        .offers()
        .rematch(table, plan, seat.player(), address)
        .thenApply(
            offer ->
                new Asked(
                    Optional.of(offer).filter(made -> made.table() == null),
                    Optional.ofNullable(offer.table())));
  }

  private static Asked started(TableSnapshot opened) {
    return new Asked(Optional.empty(), Optional.of(opened.table()));
  }

  /** Whether it is time for one. Nobody need sit out the end of a match between house bots. */
  public static boolean mayBeAskedFor(Seat seat) {
    Plan plan = seat.match().plan();
    return seat.snapshot().isDone()
        || (seat.match().isOverFor(seat.number())
            && !plan.isSeries()
            && plan.allowsUndo(seat.number()));
  }

  private static void requirePossible(Seat seat) {
    Match match = seat.match();
    Plan plan = match.plan();
    if (!seat.player().isHuman()) {
      throw new Refusal(Code.FORBIDDEN, "A rematch is for people. A bot sends a challenge.");
    }
    if (plan.kind() != Plan.Kind.ORDINARY || !match.isStarted()) {
      throw new Refusal(
          Code.CONFLICT, "A tournament's match has no rematch, nor has one that never started.");
    }
    if (!mayBeAskedFor(seat)) {
      throw new Refusal(
          Code.CONFLICT, "This table is still playing. Ask for a rematch when it is done.");
    }
  }

  private Player again(Player player, String game) {
    if (player.isHouse()) {
      return player;
    }
    String name = accounts.hiddenNames().shown(player.name());
    Optional<Account> account = accounts.byId(player.id()).filter(found -> !found.isRevoked());
    if ((account.isEmpty() && player.kind() != Player.Kind.GUEST)
        || !accounts.members().mayPlay(player.id())) {
      throw new Refusal(Code.CONFLICT, name + " can no longer play here.");
    }
    return player.isHuman()
        ? player
        : account
            .filter(Opponents::isOpenToHumans)
            .map(bot -> matchmaking.opponents().playerOf(bot, game))
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.CONFLICT, name + " is not open to humans, so it takes no rematch."));
  }
}
