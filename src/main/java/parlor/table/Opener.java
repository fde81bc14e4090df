package parlor.table;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import parlor.base.Refusal;
import parlor.game.Game;
import parlor.game.Referee;

/** Turns plans into tables: it numbers them, and shows them once durable. For any thread. */
final class Opener {
  private final Hall hall;
  private final Tables.Parts parts;
  private final Directory directory;
  private final Seating seating;
  private final AtomicLong lastMatch;
  private final AtomicLong lastTable;

  Opener(Hall hall, Directory directory, Seating seating, Journal.Recovered recovered) {
    this.hall = hall;
    this.directory = directory;
    this.seating = seating;
    parts = hall.parts();
    lastMatch = new AtomicLong(recovered.lastMatch());
    lastTable = new AtomicLong(recovered.lastTable());
  }

  long nextMatchId() {
    return lastMatch.incrementAndGet();
  }

  /** Two plans are a mirror pair. */
  CompletableFuture<List<Table>> open(List<Plan> plans, String address) {
    List<Table> tables;
    try {
      tables = prepare(plans, address);
      seating.reserve(tables);
    } catch (Refusal refusal) {
      return failedFuture(refusal);
    }
    List<Journal.Append> headers =
        tables.stream()
            .map(table -> table.standing().match())
            .map(match -> new Journal.Append(match, 0))
            .toList();
    CompletableFuture<List<Table>> opened = new CompletableFuture<>();
    AtomicInteger unshown = new AtomicInteger(tables.size());
    parts
        .journal()
        .commit(headers)
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                tables.forEach(seating::release);
                opened.completeExceptionally(Refusal.of(failure));
                return;
              }
              // Mirrors must find each other before either takes a step.
              tables.forEach(table -> directory.file(table, null, table.standing().match()));
              for (Table table : tables) {
                table.opened(
                    () -> {
                      if (unshown.decrementAndGet() == 0) {
                        opened.complete(tables);
                      }
                    });
              }
            });
    return opened;
  }

  private List<Table> prepare(List<Plan> plans, String address) {
    Game<?> game = parts.catalog().require(plans.get(0).game());
    Referee referee = parts.catalog().referee(game.info().id()).orElseThrow();
    int seats = plans.get(0).seats().size();
    Checks.seatCount(game.info(), seats);
    parts.warden().requireStart();
    Script script = plans.get(0).script();
    String seed = script == null ? parts.seeds().get() : script.seed();
    long firstId = lastMatch.getAndAdd(plans.size()) + 1;
    long date = parts.time().date();
    List<Table> tables = new ArrayList<>();
    for (Plan plan : plans) {
      Long mirror = plans.size() == 1 ? null : firstId + 1 - tables.size();
      Header header =
          new Header(
              firstId + tables.size(),
              lastTable.incrementAndGet(),
              1,
              game.info().version(),
              date,
              seed,
              plan,
              Collections.nCopies(seats, 0),
              mirror,
              address.equals(Tables.NO_ADDRESS) ? null : address,
              Header.leavesBotsUnnamed(game, plan));
      Match match = Match.opened(game, header);
      tables.add(
          new Table(
              hall, referee, Director.isFull(match) ? match.with(new Entry.Started(date)) : match));
    }
    return tables;
  }
}
