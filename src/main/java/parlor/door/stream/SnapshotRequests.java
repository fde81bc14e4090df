package parlor.door.stream;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import parlor.door.json.TableList;
import parlor.play.PlayService;
import parlor.table.message.TableSignal;
import parlor.table.message.TableSnapshot;

/**
 * The subscriptions that wait for their table to announce where it stands. That comes in order with
 * its changes, so a snapshot and the next burst cannot change places. For any thread.
 */
final class SnapshotRequests {
  private final PlayService play;
  private final Map<Long, List<CompletableFuture<TableSnapshot>>> byTable = new HashMap<>();

  SnapshotRequests(PlayService play) {
    this.play = play;
  }

  /** Completes the future within the table's next announcement, which a whole crowd may share. */
  void add(long table, CompletableFuture<TableSnapshot> request) {
    if (isFirst(table, request) && !play.signal(new TableSignal.Announce(table))) {
      take(table).forEach(waiting -> waiting.completeExceptionally(TableList.noTable()));
    }
  }

  void answer(TableSnapshot snapshot) {
    take(snapshot.table()).forEach(waiting -> waiting.complete(snapshot));
  }

  private synchronized boolean isFirst(long table, CompletableFuture<TableSnapshot> request) {
    List<CompletableFuture<TableSnapshot>> waiting =
        byTable.computeIfAbsent(table, id -> new ArrayList<>(1));
    waiting.add(request);
    return waiting.size() == 1;
  }

  private synchronized List<CompletableFuture<TableSnapshot>> take(long table) {
    return requireNonNullElse(byTable.remove(table), List.of());
  }
}
