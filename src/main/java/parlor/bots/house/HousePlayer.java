package parlor.bots.house;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.game.Viewer;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.Question;
import parlor.match.Script;
import parlor.match.Views;
import parlor.play.PlayService;
import parlor.table.message.SeatId;
import parlor.table.message.TableChange;
import parlor.table.message.TableCommand;
import parlor.table.message.TableListener;
import parlor.table.message.TableSnapshot;

/** Plays the house bots' seats at every table, thinking on a pool of its own. */
public final class HousePlayer implements TableListener {
  private static final Logger LOG = LoggerFactory.getLogger(HousePlayer.class);
  private static final Duration RETRY = Duration.ofMillis(500);

  /** At the usual pace, that is the 3 s for which the page shows a reveal, and one move. */
  private static final int PACES_AFTER_REVEAL = 6;

  /**
   * How the house behaves.
   *
   * @param pace the pause before a move where all seats are house bots, so that people can follow
   * @param perpetual the games that have a perpetual table, one for each mention
   */
  public record Settings(Duration pace, List<String> perpetual) {}

  private final PlayService play;
  private final Duration pace;
  private final Time time;
  private final Executor pool;
  private final Supplier<RandomGenerator> random;

  /** {@code random} is asked on the thread that then uses the answer. */
  public HousePlayer(
      PlayService play, Duration pace, Time time, Executor pool, Supplier<RandomGenerator> random) {
    this.play = play;
    this.pace = pace;
    this.time = time;
    this.pool = pool;
    this.random = random;
  }

  @Override
  public void recovered(TableSnapshot snapshot) {
    answer(snapshot.match(), snapshot.match().questions());
  }

  @Override
  public void changed(TableChange change) {
    answer(change.match(), change.asked());
  }

  private void answer(Match match, List<Question> asks) {
    for (Question question : asks) {
      if (match.seats().get(question.seat()).isHouse()) {
        thinkAfter(pauseIn(match), SeatId.of(match, question.seat()), question);
      }
    }
  }

  private Duration pauseIn(Match match) {
    if (pace.isZero() || !match.plan().isAllHouse()) {
      return Duration.ZERO;
    }
    return match.game().followsReveal(Views.of(match, match.spectator()))
        ? pace.multipliedBy(PACES_AFTER_REVEAL)
        : pace;
  }

  private void thinkAfter(Duration pause, SeatId seat, Question question) {
    Runnable think = () -> pool.execute(() -> think(seat, question));
    if (pause.isZero()) {
      think.run();
    } else {
      time.after(pause, think);
    }
  }

  private void think(SeatId seat, Question question) {
    Match match = play.ofMatch(seat.match()).map(TableSnapshot::match).orElse(null);
    if (match == null || !match.questions().contains(question)) {
      return;
    }
    CompletableFuture.supplyAsync(() -> choose(match, question), Runnable::run)
        .thenCompose(action -> play.send(new TableCommand.Act(seat, action, question.id())))
        .whenComplete(
            (receipt, failure) -> {
              if (failure != null) {
                failed(seat, question, requireNonNull(failure.getCause()));
              }
            });
  }

  private ObjectNode choose(Match match, Question question) {
    int seat = question.seat();
    Script script = match.plan().script();
    return HouseBots.strategy(match.game(), match.seats().get(seat))
        .choose(
            Views.of(match, Viewer.at(seat)),
            () -> match.position().options(seat),
            script == null ? random.get() : script.random(seat, question.id()));
  }

  private void failed(SeatId seat, Question question, Throwable cause) {
    switch (cause instanceof Refusal refusal ? refusal.code() : Code.INVALID_MOVE) {
      case UNAVAILABLE, RATE_LIMITED -> thinkAfter(RETRY, seat, question);
      case STALE, NOT_YOUR_TURN, MATCH_OVER, GAME_UNAVAILABLE -> {}
      default -> {
        LOG.error(
            "A house bot found no legal move in {}, and leaves", Ids.match(seat.match()), cause);
        play.send(new TableCommand.Disconnect(seat));
      }
    }
  }
}
