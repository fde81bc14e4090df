package parlor.store.sql;

import static java.util.Objects.requireNonNull;

import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import parlor.base.Time;
import parlor.match.EncodedEntry;
import parlor.match.Header;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.table.Journal;

/**
 * The log of live matches. It has no index, since appending in one place is many times faster. A
 * match that ends moves to the archive in the same commit, and its rows are swept later.
 */
public final class SqlJournal implements Journal {
  private static final int SWEEP_ROWS = 2_048;
  private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(10);
  private static final int ROWS_PER_FETCH = 10_000;

  /** One commit's entries for one match, encoded before they reach the writer's thread. */
  private static final class Row {
    final Header header;
    final int position;

    /** {@code null} marks the end of the match. */
    final byte @Nullable [] entries;

    final SqlArchive.@Nullable Filing filing;
    long id;

    Row(Append append) {
      Match match = append.after();
      header = match.header();
      position = append.position();
      entries = match.isOver() ? null : EncodedEntry.join(append.entries());
      filing = match.isOver() && match.isStarted() ? new SqlArchive.Filing(match) : null;
    }
  }

  /** Unboxed, since there is one for each commit of each live match. */
  private static final class RowIds {
    private long[] ids = new long[8];
    private int count;

    void add(long id) {
      ids = count < ids.length ? ids : Arrays.copyOf(ids, count + count / 2);
      ids[count++] = id;
    }

    long[] toArray() {
      return Arrays.copyOf(ids, count);
    }
  }

  private final StoreWriter writer;
  private final StoreReaders readers;
  private final SqlDialect dialect;

  // After recovery, these belong to the writer's thread.
  private final Map<Long, RowIds> rowsByMatch = new HashMap<>();
  private final List<Long> deadRows = new ArrayList<>();
  private long lastRow;
  private long lastMatch;
  private long lastTable;

  private volatile boolean sweepable;
  private final AtomicBoolean sweeping = new AtomicBoolean();

  public SqlJournal(StoreWriter writer, StoreReaders readers, Time time) {
    this.writer = writer;
    this.readers = readers;
    dialect = readers.dialect();
    time.every(
        SWEEP_INTERVAL,
        () -> {
          if (sweepable) {
            sweep();
          }
        });
  }

  @Override
  public Recovered recover() {
    return readers.readNow(handle -> handle.inTransaction(this::recover));
  }

  private Recovered recover(Handle handle) {
    handle
        .select("SELECT last_row, last_match, last_table FROM counters")
        .map((row, context) -> new long[] {row.getLong(1), row.getLong(2), row.getLong(3)})
        .forEach(last -> count(last[0], last[1], last[2]));
    return new Recovered(readLogs(handle), lastMatch, lastTable);
  }

  /** Only where each row is: all of the entries at once may not fit the heap. */
  private List<Supplier<List<EncodedEntry>>> readLogs(Handle handle) {
    handle
        .select("SELECT id, match_id, table_id, entries IS NULL FROM log ORDER BY id")
        .setFetchSize(ROWS_PER_FETCH)
        .reduceResultSet(
            0,
            (rows, row, context) -> {
              count(row.getLong(1), row.getLong(2), row.getLong(3));
              note(row.getLong(2), row.getLong(1), row.getBoolean(4));
              return rows + 1;
            });
    return rowsByMatch.entrySet().stream()
        .sorted(Map.Entry.comparingByKey())
        .map(live -> logOf(live.getKey(), live.getValue().toArray()))
        .toList();
  }

  private Supplier<List<EncodedEntry>> logOf(long match, long[] rows) {
    return () ->
        readers.readNow(
            handle ->
                handle
                    .select(
                        "SELECT position, entries FROM log WHERE id"
                            + dialect.inList()
                            + " ORDER BY id",
                        dialect.list(rows))
                    .<List<EncodedEntry>>reduceResultSet(
                        new ArrayList<>(),
                        (log, row, context) -> {
                          if (row.getInt(1) != log.size()) {
                            throw new IllegalStateException(
                                "the log of " + Ids.match(match) + " has a gap");
                          }
                          log.addAll(EncodedEntry.split(row.getBytes(2)));
                          return log;
                        }));
  }

  @Override
  public CompletableFuture<Void> commit(List<Append> appends) {
    List<Row> rows = appends.stream().map(Row::new).toList();
    return writer.write(
        new Committer.Work() {
          @Override
          public void run(Statements sql) throws SQLException {
            for (Row row : rows) {
              insert(sql, row);
            }
          }

          @Override
          public void committed() {
            rows.forEach(row -> note(row.header.id(), row.id, row.entries == null));
            if (deadRows.size() >= SWEEP_ROWS) {
              sweep();
            }
          }
        });
  }

  private void insert(Statements sql, Row row) throws SQLException {
    row.id = lastRow + 1;
    count(row.id, row.header.id(), row.header.table());
    sql.append(
        "INSERT INTO log (id, match_id, table_id, position, entries) VALUES (?, ?, ?, ?, ?)",
        row.id,
        row.header.id(),
        row.header.table(),
        row.position,
        row.entries);
    if (row.filing != null) {
      row.filing.insert(sql, dialect, row.id);
    }
  }

  private void count(long row, long match, long table) {
    lastRow = Math.max(lastRow, row);
    lastMatch = Math.max(lastMatch, match);
    lastTable = Math.max(lastTable, table);
  }

  private void note(long match, long row, boolean ended) {
    rowsByMatch.computeIfAbsent(match, id -> new RowIds()).add(row);
    if (ended) {
      Arrays.stream(requireNonNull(rowsByMatch.remove(match)).toArray()).forEach(deadRows::add);
      sweepable = true;
    }
  }

  private void sweep() {
    if (sweeping.compareAndSet(false, true)) {
      writer.write(new Sweep()).whenComplete((done, failure) -> sweeping.set(false));
    }
  }

  /** Deletes the rows of ended matches, and keeps the highest ids, so that none is used again. */
  private final class Sweep implements Committer.Work {
    private int swept;

    @Override
    public void run(Statements sql) throws SQLException {
      swept = deadRows.size();
      sql.run(
          "DELETE FROM log WHERE id" + dialect.inList(),
          dialect.list(deadRows.stream().mapToLong(Long::longValue).sorted().toArray()));
      sql.run(
          "UPDATE counters SET last_row = ?, last_match = ?, last_table = ?",
          lastRow,
          lastMatch,
          lastTable);
    }

    @Override
    public void committed() {
      deadRows.subList(0, swept).clear();
      sweepable = !deadRows.isEmpty();
    }
  }
}
