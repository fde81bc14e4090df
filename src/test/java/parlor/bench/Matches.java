package parlor.bench;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Keeps matches going on one server, and checks that both players are told of every move. */
abstract class Matches implements AutoCloseable {
  /** What a stretch of play took. */
  record Played(Latencies latencies, double seconds, double cpuMicros) {
    double perSecond() {
      return latencies.count() / seconds;
    }

    double cpuMicrosPerMove() {
      return cpuMicros / latencies.count();
    }

    /** With the CPU that another process took for it. */
    Played plus(double micros) {
      return new Played(latencies, seconds, cpuMicros + micros);
    }
  }

  /** One match, whose players try the cells in an order that is drawn beforehand. */
  abstract class Duel {
    private final List<Integer> cells;
    private int played;
    private int told = 2;
    private long due;

    Duel(int cellCount) {
      cells = new ArrayList<>(IntStream.range(0, cellCount).boxed().toList());
      Collections.shuffle(cells, random);
    }

    abstract void send(int seat, int move);

    final int cell(int index) {
      return cells.get(index);
    }

    final int played() {
      return played;
    }

    /** The next move may be sent. */
    final void ready() {
      ready.add(this);
    }

    /** One more player has heard of the last move; true if that was the second. */
    final boolean told() {
      if (++told > 2) {
        throw new IllegalStateException("A move was told twice");
      }
      if (told == 2) {
        underWay--;
        latencies.doneNow(due);
      }
      return told == 2;
    }
  }

  final Loop loop;
  final Child server;
  private final Random random = new Random(1);
  private final Queue<Duel> ready = new ArrayDeque<>();
  private Latencies latencies = new Latencies();
  private int underWay;

  Matches(Loop loop, Child server) {
    this.loop = loop;
    this.server = server;
  }

  /** Each match moves again as soon as it may. */
  final Played flatOut(Duration time) {
    return measure(
        start -> {
          while (System.nanoTime() - start < time.toNanos()) {
            while (!ready.isEmpty()) {
              move(System.nanoTime());
            }
            loop.poll(0);
          }
        });
  }

  /** Moves fall due evenly, and go to the matches in turn. One that finds none ready waits. */
  final Played paced(int perSecond, Duration time) {
    long moves = perSecond * time.toMillis() / 1_000;
    return measure(
        start -> {
          for (long move = 0; move < moves; move++) {
            long due = start + move * 1_000_000_000 / perSecond;
            loop.pauseUntil(due);
            move(due);
          }
        });
  }

  private Played measure(LongConsumer play) {
    latencies = new Latencies();
    double cpu = server.cpuMicros();
    long start = System.nanoTime();
    play.accept(start);
    loop.until("both players are told of every move", () -> underWay == 0);
    return new Played(latencies, (System.nanoTime() - start) / 1e9, server.cpuMicros() - cpu);
  }

  final void move(long due) {
    awaitReady(1);
    Duel duel = ready.remove();
    duel.due = due;
    duel.told = 0;
    underWay++;
    duel.send(duel.played % 2, duel.played++);
  }

  final void awaitReady(int matches) {
    loop.until("the matches are ready for a move", () -> ready.size() >= matches);
  }

  /** Drops every connection, with no goodbye. */
  @Override
  public abstract void close();
}
