package parlor.contest;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import parlor.app.Services;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Reason;
import parlor.match.record.MatchRecord;

/**
 * Plays two bots against each other until there is a verdict, and tells a broken bot from a weak
 * one. For one thread.
 */
public final class Duel implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(20);

  /** Ctrl-C reaches the bots as well as the duel, and perhaps sooner. */
  private static final Duration SIGNAL_WAIT = Duration.ofMillis(200);

  /** A bot that once moved has hung if it loses this many games in a row with no move. */
  private static final int MAX_SILENT_GAMES = 3;

  private final DuelOptions options;
  private final Services services;
  private final BooleanSupplier stopping;
  private final List<DuelBot> sides;
  private final DuelSchedule schedule;
  private final DuelTotals totals = new DuelTotals();
  private final DuelReport report;
  private final boolean[] hasMoved = new boolean[2];
  private final int[] silentGames = new int[2];

  /** Once {@code stopping} holds, each method returns soon, and the report has what was played. */
  public Duel(DuelOptions options, DuelServer server, BooleanSupplier stopping) {
    this.options = options;
    this.stopping = stopping;
    services = server.services();
    Game<?> game = services.catalog().require(options.game());
    GameInfo info = game.info();
    if (info.minSeats() > 2) {
      throw new DuelFailure(
          info.title() + " needs at least " + info.minSeats() + " players, and a duel has two.");
    }
    sides =
        List.of(
            new DuelBot("A", options.sides().get(0), game, server),
            new DuelBot("B", options.sides().get(1), game, server));
    schedule = new DuelSchedule(options, game, sides, services.play());
    report = new DuelReport(options, totals, sides);
  }

  public DuelReport report() {
    return report;
  }

  /** Returns once both bots would hear of a game, so that no clock runs while one starts. */
  public void startBots() throws InterruptedException {
    sides.forEach(DuelBot::start);
    long deadline = services.time().now() + options.startLimit().toMillis();
    for (DuelBot side : sides) {
      while (!side.isReady() && goesOn()) {
        if (services.time().now() > deadline) {
          throw side.failure(
              "did not start: within --start-limit it neither opened /bot/stream/event nor asked"
                  + " for /bot/games. Does it use PARLOR_URL and PARLOR_TOKEN?");
        }
        Thread.sleep(TICK.toMillis());
      }
    }
  }

  /** Plays until there is a verdict, and shows the report after each pair. */
  public void play(Consumer<DuelReport> progress) throws InterruptedException {
    if (!goesOn()) {
      return;
    }
    try (RecordLines records = new RecordLines(options.recordFile())) {
      while (report.verdict() == DuelVerdict.STOPPED && goesOn()) {
        Optional<List<DuelGame>> pair = schedule.nextPair();
        if (pair.isPresent()) {
          totals.add(pair.get());
          pair.get().stream().map(this::recordOf).forEach(records::add);
          progress.accept(report);
        } else {
          playOn();
        }
      }
    }
  }

  private MatchRecord recordOf(DuelGame game) {
    return MatchRecord.of(game.match(), services.play().reveal(game.match()).orElseThrow());
  }

  private void playOn() throws InterruptedException {
    schedule.fill();
    DuelGame game = schedule.awaitEnd(TICK).orElse(null);
    if (game == null || !goesOn()) {
      return;
    }
    if (game.outcome().reason() == Reason.ABORTED) {
      String why = requireNonNullElse(game.outcome().halted(), "");
      throw new DuelFailure(("Game " + (game.number() + 1) + " was aborted. " + why).strip());
    }
    for (int side = 0; side < sides.size(); side++) {
      requirePlaying(side, game);
    }
  }

  private void requirePlaying(int side, DuelGame game) throws InterruptedException {
    if (game.leftBy(Reason.DISCONNECT, side)) {
      throw sides.get(side).failure("found no legal move in game " + (game.number() + 1) + ".");
    }
    if (game.thinking(side).getCount() > 0) {
      hasMoved[side] = true;
      silentGames[side] = 0;
    } else if (game.leftBy(Reason.TIMEOUT, side)) {
      hasMoved[side] |=
          schedule.unfinished().anyMatch(other -> other.thinking(side).getCount() > 0);
      if (!hasMoved[side]) {
        throw sides.get(side).failure("never moved: its first turn outlasted --turn-limit.");
      }
      if (++silentGames[side] >= MAX_SILENT_GAMES) {
        throw sides
            .get(side)
            .failure(
                "stopped moving: it lost " + MAX_SILENT_GAMES + " games on time with no move.");
      }
    }
  }

  /** Whether the duel is still wanted. It fails if a bot's command has ended. */
  private boolean goesOn() throws InterruptedException {
    for (DuelBot side : sides) {
      Optional<String> death = side.death();
      if (death.isPresent() && !stopping.getAsBoolean()) {
        Thread.sleep(SIGNAL_WAIT.toMillis());
        if (!stopping.getAsBoolean()) {
          throw side.failure(death.get());
        }
      }
    }
    return !stopping.getAsBoolean();
  }

  @Override
  public void close() {
    sides.forEach(DuelBot::stop);
  }
}
