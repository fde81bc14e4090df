package parlor.contest;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.game.Game;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Script;
import parlor.match.TimeControl;
import parlor.play.PlayService;
import parlor.table.message.TableSignal;
import parlor.table.message.TableSnapshot;

/**
 * Opens a duel's games, and hands back their pairs in the order in which they began. So short games
 * weigh no more than long ones when a test stops, and the result does not depend on how many run at
 * once. A pair's games are played one after the other, since a bot that had both at once could draw
 * the pair by copying each of its opponent's moves into the other game. For the duel's thread.
 */
final class DuelSchedule {
  /** The most games that may be opened past one that still runs, which bounds those that wait. */
  private static final int MAX_AHEAD = 256;

  /** Left to linger, a quick duel's finished tables would bury the live ones on the wall. */
  private static final int FINISHED_SHOWN = 3;

  private record Running(int number, long table) {}

  private final DuelOptions options;
  private final Game<?> rules;
  private final DuelSeeds seeds;
  private final List<DuelBot> sides;
  private final PlayService play;

  /** Holds no more than the games that run. */
  private final BlockingQueue<Match> ended = new LinkedBlockingQueue<>();

  private final Map<Long, Running> running = new HashMap<>();
  private final Map<Integer, DuelGame> waiting = new HashMap<>();
  private final Queue<Long> finished = new ArrayDeque<>();

  /** The numbers of the games that may be opened, in the order in which they will be. */
  private final Queue<Integer> due = new ArrayDeque<>();

  private int pairsBegun;
  private int handedBack;

  DuelSchedule(DuelOptions options, Game<?> rules, List<DuelBot> sides, PlayService play) {
    this.options = options;
    this.rules = rules;
    seeds = new DuelSeeds(options.seed());
    this.sides = sides;
    this.play = play;
    play.follow(
        change -> {
          if (change.ended() && change.match().plan().script() != null) {
            ended.add(change.match());
          }
        });
  }

  /** Opens as many games as there is room for. */
  void fill() {
    int room = sides.stream().mapToInt(DuelBot::capacity).reduce(options.concurrency(), Math::min);
    try {
      while (running.size() < room && hasDue()) {
        TableSnapshot opened = play.open(plan(due.element()), AddressQuota.NO_ADDRESS).join();
        running.put(opened.match().id(), new Running(due.remove(), opened.table()));
      }
    } catch (CompletionException failure) {
      Refusal refusal = Refusal.of(failure);
      // A bot may have lowered its capacity just now.
      if (refusal.code() != Code.AT_CAPACITY || running.isEmpty()) {
        throw refusal;
      }
    }
  }

  /** Begins another pair if no second game waits. */
  private boolean hasDue() {
    if (due.isEmpty() && pairsBegun < options.pairs() && 2 * pairsBegun < handedBack + MAX_AHEAD) {
      due.add(2 * pairsBegun++);
    }
    return !due.isEmpty();
  }

  /** A pair shares only what both bots see before they first move: an opening with no secrets. */
  private Script script(int number) {
    String own = seeds.ofGame(number);
    return new Script(
        own,
        requireNonNullElse(options.opening(), rules.openingLength()),
        rules.hasPublicOpening() ? seeds.ofPair(number / 2) : own);
  }

  private Plan plan(int number) {
    return Plan.of(
            options.game(),
            Stream.of(0, 1)
                .map(seat -> sides.get(DuelGame.swapped(number, seat)).player())
                .toList(),
            TimeControl.perMove(options.turnLimit()))
        .scripted(script(number));
  }

  /** The next game to end, if one does within the wait. */
  Optional<DuelGame> awaitEnd(Duration wait) throws InterruptedException {
    Match match = ended.poll(wait.toMillis(), TimeUnit.MILLISECONDS);
    if (match == null) {
      return Optional.empty();
    }
    Running over = requireNonNull(running.remove(match.id()));
    if (over.number() % 2 == 0) {
      due.add(over.number() + 1);
    }
    finished.add(over.table());
    if (finished.size() > FINISHED_SHOWN) {
      play.signal(new TableSignal.Close(finished.remove()));
    }
    DuelGame game = new DuelGame(over.number(), match);
    waiting.put(game.number(), game);
    return Optional.of(game);
  }

  /** The games that have not ended, as they stand. */
  Stream<DuelGame> unfinished() {
    return running.values().stream()
        .flatMap(
            game ->
                play
                    .table(game.table())
                    .map(now -> new DuelGame(game.number(), now.match()))
                    .stream());
  }

  /** The next pair, once both of its games have ended. */
  Optional<List<DuelGame>> nextPair() {
    if (!waiting.containsKey(handedBack) || !waiting.containsKey(handedBack + 1)) {
      return Optional.empty();
    }
    handedBack += 2;
    return Optional.of(Stream.of(handedBack - 2, handedBack - 1).map(waiting::remove).toList());
  }
}
