package parlor.store.postgres;

import java.lang.reflect.Array;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLWarning;
import parlor.store.sql.Statements;

/**
 * Collects one transaction, and sends it without waiting for an answer in between. The rows of a
 * statement go as one array for each column, so its text is the same for any number of them, and is
 * planned once.
 */
final class Pipeline implements Statements {
  /**
   * With many more, the driver would itself stop to read answers, lest both sides' buffers fill.
   */
  private static final int STATEMENTS_PER_TRIP = 200;

  private static final Pattern ONE_ROW = Pattern.compile("VALUES (?=\\(\\?)");

  private record BoundSql(String sql, List<@Nullable Object> values) {}

  private final Map<String, List<@Nullable Object[]>> appended = new LinkedHashMap<>();
  private final List<BoundSql> inOrder = new ArrayList<>();

  @Override
  public void run(String sql, @Nullable Object... values) {
    inOrder.add(new BoundSql(sql, Arrays.asList(values)));
  }

  @Override
  public void insertAll(String sql, List<Object[]> rows) {
    if (!rows.isEmpty()) {
      inOrder.add(asColumns(sql, rows));
    }
  }

  @Override
  public void append(String sql, @Nullable Object... row) {
    appended.computeIfAbsent(sql, first -> new ArrayList<>()).add(row);
  }

  boolean isEmpty() {
    return appended.isEmpty() && inOrder.isEmpty();
  }

  private static BoundSql asColumns(String sql, List<@Nullable Object[]> rows) {
    List<@Nullable Object> columns = new ArrayList<>();
    for (int column = 0; column < rows.get(0).length; column++) {
      Class<?> type = Objects.requireNonNullElse(rows.get(0)[column], new byte[0]).getClass();
      @Nullable Object[] values = (Object[]) Array.newInstance(type, rows.size());
      for (int row = 0; row < values.length; row++) {
        values[row] = rows.get(row)[column];
      }
      columns.add(values);
    }
    return new BoundSql(ONE_ROW.matcher(sql).replaceFirst("SELECT * FROM unnest"), columns);
  }

  /** Returns once it is committed, as the batch with this number. */
  void commit(Connection connection, long epoch, long batch, boolean flush) throws SQLException {
    List<BoundSql> steps = new ArrayList<>();
    steps.add(new BoundSql("BEGIN ISOLATION LEVEL READ COMMITTED", List.of()));
    steps.add(new BoundSql("SELECT begin_batch(?, ?, ?)", List.of(epoch, batch, flush)));
    appended.forEach((sql, rows) -> steps.add(asColumns(sql, rows)));
    steps.addAll(inOrder);
    steps.add(new BoundSql("COMMIT", List.of()));
    for (int from = 0; from < steps.size(); from += STATEMENTS_PER_TRIP) {
      send(connection, steps.subList(from, Math.min(steps.size(), from + STATEMENTS_PER_TRIP)));
    }
  }

  private static void send(Connection connection, List<BoundSql> steps) throws SQLException {
    List<@Nullable Object> values = new ArrayList<>();
    steps.forEach(step -> values.addAll(step.values()));
    execute(
        connection, steps.stream().map(BoundSql::sql).collect(Collectors.joining("; ")), values);
  }

  /**
   * A commit whose wait for a replica is cancelled succeeds with only a warning, which it throws.
   */
  static void execute(Connection connection, String sql, List<@Nullable Object> values)
      throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, values)) {
      statement.execute();
      for (SQLWarning next = statement.getWarnings(); next != null; next = next.getNextWarning()) {
        if (next instanceof PSQLWarning warning
            && "SyncRepWaitForLSN".equals(warning.getServerErrorMessage().getRoutine())) {
          throw warning;
        }
      }
    }
  }

  static PreparedStatement prepare(Connection connection, String sql, List<@Nullable Object> values)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
    return statement;
  }
}
