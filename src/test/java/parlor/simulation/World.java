package parlor.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Status;
import parlor.game.Verdict;
import parlor.game.Viewer;
import parlor.games.catalog.Games;
import parlor.testing.ManualTime;

/** One run: its seed decides the game, what each client does, and everything that goes wrong. */
final class World {
  static final String ACCOUNTS = "accounts";

  private static final List<Game<?>> GAMES = Games.builtIn();

  final Random random;
  final Fault fault;
  final Game<?> game;
  final Disk disk = new Disk();
  final Moves moves = new Moves(this);
  final Audit audit = new Audit(disk);
  final List<Actor> actors = new ArrayList<>();
  Node node;

  /** From now on nothing fails and nothing new begins, so that every picture can catch up. */
  boolean calm;

  World(long seed, Fault fault) {
    random = new Random(new SplittableRandom(seed).nextLong());
    this.fault = fault;
    Game<?> rules = GAMES.get(Math.floorMod(seed, GAMES.size()));
    game = fault == Fault.LEAK_A_FLEET ? new Indiscreet<>(rules) : rules;
    for (int n = 0; n < rules.info().minSeats() + 1; n++) {
      actors.add(new LinePlayer(this, n));
    }
    actors.add(new BotPlayer(this));
    actors.add(new Spectator(this));
    actors.add(new Spectator(this));
    node = new Node(this, new ManualTime());
  }

  /** Throws an {@link AssertionError} that names the promise, if one is broken. */
  Audit run() {
    // Most trouble shows early, so most runs are short.
    int rounds = 20 + random.nextInt(chance(16) ? 400 : 50);
    for (int round = 0; round < rounds; round++) {
      misfortune();
      for (Actor actor : actors) {
        if (!chance(3)) {
          actor.step();
        }
        for (int tasks = random.nextInt(6); tasks > 0; tasks--) {
          node.scheduler.step();
        }
      }
      node.time.advance(Duration.ofMillis(random.nextInt(200)));
    }
    calm = true;
    node.store.setFailing(false);
    settle();
    // A table whose own step could not be committed tries again after a moment.
    node.time.advance(Duration.ofSeconds(1));
    settle();
    audit.pictures(actors);
    // With nobody moving, every clock runs out; then each picture must show its result too.
    for (int wait = 0; node.play.liveCount() > 0; wait++) {
      Audit.check(wait < 200, "every match ends");
      node.time.advance(Duration.ofSeconds(15));
      settle();
    }
    audit.pictures(actors);
    moves.checkRefused();
    return audit;
  }

  private void misfortune() {
    if (chance(70)) {
      audit.count("crashes");
      node = new Node(this, node.time.successor(Duration.ofSeconds(1 + random.nextInt(600))));
      actors.forEach(Actor::cutOff);
    } else if (chance(60)) {
      node.store.setFailing(true);
    } else if (chance(6)) {
      node.store.setFailing(false);
    } else if (chance(100)) {
      node.program.failNextRequest();
    } else if (chance(200)) {
      node.program.failEveryMatch();
    } else if (chance(120)) {
      node.time.advance(Duration.ofSeconds(random.nextInt(90)));
    }
  }

  private void settle() {
    for (int quiet = 0; quiet < 3; ) {
      actors.forEach(Actor::step);
      boolean busy = false;
      while (node.scheduler.step()) {
        busy = true;
      }
      quiet = busy ? 0 : quiet + 1;
    }
  }

  /** Runs a check as a task of its own: thrown inside a future, its failure would be lost. */
  void later(Runnable check) {
    node.scheduler.pool().execute(check);
  }

  /** One time in so many, and never once it is calm. */
  boolean chance(int oneIn) {
    return !calm && random.nextInt(oneIn) == 0;
  }

  <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }

  /** Rules whose views forget who is looking. */
  private record Indiscreet<S>(Game<S> rules) implements Game<S> {
    @Override
    public ObjectNode view(S state, Viewer viewer) {
      return rules.view(state, Viewer.OMNISCIENT);
    }

    @Override
    public GameInfo info() {
      return rules.info();
    }

    @Override
    public Class<S> stateType() {
      return rules.stateType();
    }

    @Override
    public S initial(int seats, Set<Integer> out) {
      return rules.initial(seats, out);
    }

    @Override
    public Verdict decide(S state, Input input, Dice dice) {
      return rules.decide(state, input, dice);
    }

    @Override
    public S apply(S state, Event event) {
      return rules.apply(state, event);
    }

    @Override
    public Status status(S state) {
      return rules.status(state);
    }

    @Override
    public Stream<ObjectNode> options(S state, int seat) {
      return rules.options(state, seat);
    }

    @Override
    public List<String> picture(ObjectNode view) {
      return rules.picture(view);
    }
  }
}
