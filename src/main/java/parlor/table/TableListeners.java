package parlor.table;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import parlor.base.concurrent.Failures;
import parlor.match.Ids;
import parlor.table.message.TableListener;

/** Those who follow every table. One that fails keeps no other from being told. For any thread. */
public final class TableListeners {
  private final List<TableListener> listeners = new CopyOnWriteArrayList<>();

  public void add(TableListener listener) {
    listeners.add(listener);
  }

  void tell(long table, Consumer<TableListener> call) {
    for (TableListener listener : listeners) {
      try {
        call.accept(listener);
      } catch (Throwable failure) {
        Failures.report("A listener of table " + Ids.table(table) + " failed", failure);
      }
    }
  }
}
