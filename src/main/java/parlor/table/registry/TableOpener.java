package parlor.table.registry;

import static java.util.concurrent.CompletableFuture.failedFuture;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import parlor.base.AddressQuota;
import parlor.base.Refusal;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Plan;
import parlor.match.Script;
import parlor.table.Journal;
import parlor.table.Table;
import parlor.table.TableContext;
import parlor.table.message.TableSnapshot;

/** Turns plans into tables: it numbers them, and shows them once durable. For any thread. */
final class TableOpener {
  private final Catalog catalog;
  private final TableContext context;
  private final Function<Match, Table> newTable;
  private final TableDirectory directory;
  private final Occupancy occupancy;
  private final AtomicLong lastMatch;
  private final AtomicLong lastTable;

  TableOpener(
      Catalog catalog,
      TableContext context,
      Function<Match, Table> newTable,
      TableDirectory directory,
      Occupancy occupancy,
      Journal.Recovered recovered) {
    this.catalog = catalog;
    this.context = context;
    this.newTable = newTable;
    this.directory = directory;
    this.occupancy = occupancy;
    lastMatch = new AtomicLong(recovered.lastMatch());
    lastTable = new AtomicLong(recovered.lastTable());
  }

  long nextMatchId() {
    return lastMatch.incrementAndGet();
  }

  /** Two plans are a mirror pair. */
  CompletableFuture<List<TableSnapshot>> open(List<Plan> plans, String address) {
    List<Table> tables;
    try {
      tables = prepare(plans, address);
      occupancy.reserve(tables);
    } catch (Refusal refusal) {
      return failedFuture(refusal);
    }
    return context
        .journal()
        .commit(
            tables.stream().map(table -> new Journal.Append(table.snapshot().match(), 0)).toList())
        .exceptionallyCompose(
            failure -> {
              tables.forEach(occupancy::release);
              return failedFuture(Refusal.of(failure));
            })
        .thenCompose(durable -> show(tables));
  }

  private CompletableFuture<List<TableSnapshot>> show(List<Table> tables) {
    // Mirrors must find each other before either takes a step.
    tables.forEach(table -> directory.file(table, null, table.snapshot().match()));
    List<CompletableFuture<TableSnapshot>> shown = tables.stream().map(Table::opened).toList();
    return CompletableFuture.allOf(shown.toArray(CompletableFuture[]::new))
        .thenApply(done -> shown.stream().map(CompletableFuture::join).toList());
  }

  private List<Table> prepare(List<Plan> plans, String address) {
    Game<?> game = catalog.require(plans.get(0).game());
    int seats = plans.get(0).seats().size();
    game.info().requireSeats(seats);
    context.startPolicy().requireStart();
    Script script = plans.get(0).script();
    String seed = script == null ? context.seeds().get() : script.seed();
    long firstId = lastMatch.getAndAdd(plans.size()) + 1;
    long date = context.time().date();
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
              address.equals(AddressQuota.NO_ADDRESS) ? null : address,
              Header.leavesBotsUnnamed(game, plan, context.hiddenNames()));
      Match match = Match.opened(game, context.hiddenNames(), header);
      tables.add(newTable.apply(plan.isFull() ? match.with(new Entry.Started(date)) : match));
    }
    return tables;
  }
}
