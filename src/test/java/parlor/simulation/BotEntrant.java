package parlor.simulation;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import parlor.account.Account;
import parlor.account.Credentials;
import parlor.rating.Ladder;
import parlor.rating.Rating;
import parlor.tournament.Tournament;
import parlor.tournament.service.TournamentService;

/** Enters a registered bot in tournaments and on the ladder. A {@link BotPlayer} plays for it. */
final class BotEntrant implements Client {
  private static final int TIMEOUTS_TO_LEAVE = 4;

  private final World world;
  private final Account account;
  private final Rating.Key key;
  private boolean waiting;

  BotEntrant(World world, Account account) {
    this.world = world;
    this.account = account;
    key = new Rating.Key(world.game.info().id(), account.id());
  }

  @Override
  public void serverCrashed() {
    waiting = false;
  }

  @Override
  public void step() {
    if (waiting) {
      return;
    }
    Rating rating = world.disk.results.rating(key);
    boolean onLadder = rating != null && rating.onLadder();
    List<Tournament> unfinished = world.disk.results.unfinished();
    // A ladder never ends by itself.
    if (world.rates() && (world.calm ? onLadder : world.chance(onLadder ? 80 : 20))) {
      setOnLadder(!onLadder);
    } else if (!unfinished.isEmpty() && world.chance(6)) {
      joinOrLeave(world.pick(unfinished));
    }
  }

  private void setOnLadder(boolean on) {
    Ladder ladder = world.node.competitions.ladder();
    waiting = true;
    world.whenAnswered(
        on ? ladder.join(account, key.game()) : ladder.leave(account, key.game()),
        answer -> {
          waiting = false;
          Rating stored = world.disk.results.rating(key);
          Audit.check(
              answer == null
                  || (stored != null
                      && (stored.onLadder() == on || stored.timeouts() >= TIMEOUTS_TO_LEAVE)),
              "an acknowledged order is durable");
        });
  }

  private void joinOrLeave(Tournament tournament) {
    TournamentService service = world.node.competitions.tournaments();
    boolean isIn = Order.isIn(tournament, account.name());
    if (!isIn && tournament.state() == Tournament.State.OPEN) {
      give(
          Order.toJoin(world, tournament, account.name()),
          service
              .entries()
              .join(tournament.id(), account.botPlayer(), tournament.head().code(), "sim"));
    } else if (!isIn && world.chance(4)) {
      give(
          Order.toAsk(world, tournament, account.name()),
          service.entries().ask(tournament.id(), account.botPlayer(), null, "sim"));
    } else if (isIn && world.chance(30)) {
      give(
          Order.toLeave(world, tournament, account.name()),
          service.entries().leave(tournament.id(), Credentials.ofPlayer(account.id())));
    }
  }

  private void give(Order order, CompletableFuture<Boolean> answer) {
    waiting = true;
    world.whenAnswered(
        answer,
        done -> {
          waiting = false;
          order.answered(done != null);
        });
  }
}
