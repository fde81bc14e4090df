package parlor.store.copy;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Copies the tables of one store to another, then reads them back and compares every value. */
record CheckedCopy(
    List<CopiedTable> tables, TableRows source, TableRows target, CopyProgress progress) {
  void run() throws SQLException, IOException {
    long rows = rows();
    progress.begin("Copying", rows);
    Map<CopiedTable, RowDigest.Sum> sent = new HashMap<>();
    for (CopiedTable table : tables) {
      target.fill(table, sink -> sent.put(table, digest(source, table, sink)));
    }
    progress.begin("Checking", rows);
    for (CopiedTable table : tables) {
      if (!digest(target, table, row -> {}).equals(sent.get(table))) {
        throw new CopyFailure("the copy of the table " + table.name() + " differs from it");
      }
    }
  }

  /** Whether the target has what {@link #run} would put there, and no more. */
  boolean isDone() throws SQLException, IOException {
    if (tables.stream().anyMatch(table -> source.count(table) != target.count(table))) {
      return false;
    }
    progress.begin("Comparing", 2 * rows());
    for (CopiedTable table : tables) {
      if (!digest(source, table, row -> {}).equals(digest(target, table, row -> {}))) {
        return false;
      }
    }
    return true;
  }

  private long rows() {
    return tables.stream().mapToLong(source::count).sum();
  }

  private RowDigest.Sum digest(TableRows store, CopiedTable table, TableRows.RowSink sink)
      throws SQLException, IOException {
    RowDigest digest = new RowDigest();
    store.read(
        table,
        row -> {
          if (progress.isStopping()) {
            throw new CopyFailure("it was stopped");
          }
          digest.add(row);
          sink.accept(row);
          progress.step();
        });
    return digest.sum();
  }
}
