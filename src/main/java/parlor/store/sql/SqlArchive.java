package parlor.store.sql;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jdbi.v3.core.Handle;
import parlor.base.Json;
import parlor.base.Names;
import parlor.match.EncodedEntry;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Outcome;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.record.Archive;

/** The finished matches, each one row, with indexes. */
public record SqlArchive(StoreWriter writer, StoreReaders readers) implements Archive {
  private static final int KEPT_BY_PERPETUAL_TABLE = 100;
  private static final int KEPT_REPLAYED = 1_000;

  /** A condition on {@code matches}, for whatever deletes from it. */
  static final String NOT_REPLAYED = "id NOT IN (SELECT match_id FROM replayed_matches)";

  /** A finished match, encoded before it reaches the writer's thread. */
  static final class Filing {
    private final Header header;
    private final Outcome outcome;
    private final byte[] summary;

    /** Joined only as it is written, since many long matches may end at once. */
    private final List<EncodedEntry> log;

    Filing(Match match) {
      header = match.header();
      outcome = match.outcome().orElseThrow();
      summary = Json.bytes(Summary.of(match));
      log = new ArrayList<>(match.logFrom(0));
      if (header.address() != null && log.get(0).entry() instanceof Entry.Opened opened) {
        log.set(0, EncodedEntry.of(new Entry.Opened(opened.header().withoutAddress())));
      }
    }

    /**
     * {@code finished} rises in the order in which matches end. A database that several may write
     * puts a number of its own in its place.
     */
    void insert(Statements sql, SqlDialect dialect, long finished) throws SQLException {
      Plan plan = header.plan();
      sql.append(
          "INSERT INTO matches (id, finished, table_id, number, game, listed, rated, scored,"
              + " ended_at, summary, log) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          header.id(),
          finished,
          header.table(),
          header.number(),
          plan.game(),
          !plan.isPrivate(),
          plan.rated(),
          plan.isScored(),
          outcome.endedAt(),
          summary,
          EncodedEntry.join(log));
      if (!plan.isPrivate()) {
        for (String player : plan.seats().stream().map(Player::historyKey).distinct().toList()) {
          sql.append(
              "INSERT INTO match_players (match_id, player, game) VALUES (?, ?, ?)",
              header.id(),
              player,
              plan.game());
        }
        NameSearch.add(sql, dialect, header);
      }
      SqlCareers.count(sql, plan, outcome);
      if (plan.kind() == Plan.Kind.PERPETUAL) {
        int lastDropped = header.number() - KEPT_BY_PERPETUAL_TABLE;
        delete(sql, dialect, "table_id = ? AND number <= ?", header.table(), lastDropped);
      }
    }
  }

  /** Deletes the matches that meet a condition, unless they were replayed. */
  static void delete(Statements sql, SqlDialect dialect, String condition, Object... values)
      throws SQLException {
    String matches = " FROM matches WHERE " + condition + " AND " + NOT_REPLAYED;
    sql.run(
        "DELETE FROM match_players WHERE match_id" + dialect.inResult("SELECT id" + matches),
        values);
    sql.run("DELETE" + matches, values);
  }

  public static void forget(Statements sql, Player player) throws SQLException {
    sql.run("DELETE FROM match_players WHERE player = ?", player.historyKey());
    sql.run("DELETE FROM careers WHERE bot = ?", player.name());
  }

  @Override
  public CompletableFuture<Optional<List<EncodedEntry>>> log(long match) {
    return log("SELECT log FROM matches WHERE id = ?", match);
  }

  @Override
  public CompletableFuture<Optional<List<EncodedEntry>>> log(long table, int number) {
    return log("SELECT log FROM matches WHERE table_id = ? AND number = ?", table, number);
  }

  private CompletableFuture<Optional<List<EncodedEntry>>> log(String query, Object... values) {
    return readers.read(
        handle ->
            handle.select(query, values).mapTo(byte[].class).findOne().map(EncodedEntry::split));
  }

  @Override
  public CompletableFuture<List<Summary>> ofTable(long table) {
    return summaries(
        "SELECT summary FROM (SELECT number, summary FROM matches WHERE table_id = ?"
            + " ORDER BY number DESC LIMIT ?) latest ORDER BY number",
        table,
        KEPT_BY_PERPETUAL_TABLE);
  }

  @Override
  public CompletableFuture<List<Summary>> search(Query query) {
    List<Object> values = new ArrayList<>();
    String select = "SELECT summary FROM matches WHERE listed";
    String id = "id";
    if (query.player() != null) {
      // Given a join, PostgreSQL may read every match since the player's last one.
      select =
          "SELECT (SELECT summary FROM matches WHERE id = match_id) FROM match_players WHERE player = ?";
      id = "match_id";
      values.add(Names.fold(query.player()));
    }
    if (query.game() != null) {
      select += " AND game = ?";
      values.add(query.game());
    }
    values.add(query.before());
    values.add(query.limit());
    return summaries(
        select + " AND " + id + " < ? ORDER BY " + id + " DESC LIMIT ?", values.toArray());
  }

  @Override
  public CompletableFuture<List<Summary>> search(NameQuery query) {
    SqlDialect dialect = readers.dialect();
    return readers
        .read(handle -> NameSearch.find(handle, dialect, query))
        .thenCompose(
            ids ->
                summaries(
                    "SELECT summary FROM matches WHERE id" + dialect.inList() + " ORDER BY id DESC",
                    dialect.list(ids)));
  }

  @Override
  public CompletableFuture<Void> keepReplayed(long match) {
    return writer.write(
        sql -> {
          sql.run("DELETE FROM replayed_matches WHERE match_id = ?", match);
          sql.run("INSERT INTO replayed_matches (match_id) VALUES (?)", match);
          sql.run(
              "DELETE FROM replayed_matches WHERE place <="
                  + " (SELECT place FROM replayed_matches ORDER BY place DESC LIMIT 1 OFFSET ?)",
              KEPT_REPLAYED);
        });
  }

  @Override
  public CompletableFuture<Optional<Deletion>> deletionOf(long match) {
    return readers.read(
        handle ->
            handle
                .select("SELECT house FROM deleted_matches WHERE match_id = ?", match)
                .mapTo(boolean.class)
                .findOne()
                .map(house -> house ? Deletion.HOUSE_MATCH : Deletion.EXPIRED));
  }

  @Override
  public CompletableFuture<Boolean> hasDeletedOf(long table) {
    return readers.read(
        handle ->
            handle
                .select("SELECT EXISTS (SELECT 1 FROM deleted_matches WHERE table_id = ?)", table)
                .mapTo(boolean.class)
                .one());
  }

  @Override
  public CompletableFuture<List<Finished>> scoredAfter(long place, int limit) {
    return readers.read(
        handle ->
            handle
                .select(
                    "SELECT finished, summary FROM matches WHERE scored AND finished > ?"
                        + " ORDER BY finished LIMIT ?",
                    place,
                    limit)
                .map(
                    (row, context) ->
                        new Finished(row.getLong(1), summary(row.getBytes(2), handle)))
                .list());
  }

  @Override
  public CompletableFuture<Career> career(String bot, String game) {
    return readers.read(handle -> SqlCareers.read(handle, bot, game));
  }

  @Override
  public CompletableFuture<List<Summary>> endedSince(long date, int limit) {
    return summaries(
        (json, handle) -> StoredJson.read(json, Summary.class),
        "SELECT summary FROM matches WHERE finished IN"
            + " (SELECT finished FROM matches ORDER BY finished DESC LIMIT ?)"
            + " AND ended_at >= ? ORDER BY finished DESC",
        limit,
        date);
  }

  private static Summary summary(byte[] json, Handle handle) {
    return OldPlacings.addTo(StoredJson.read(json, Summary.class), handle);
  }

  private CompletableFuture<List<Summary>> summaries(String query, Object... values) {
    return summaries(SqlArchive::summary, query, values);
  }

  private CompletableFuture<List<Summary>> summaries(
      BiFunction<byte[], Handle, Summary> read, String query, Object... values) {
    return readers.read(
        handle ->
            handle
                .select(query, values)
                .mapTo(byte[].class)
                .map(json -> read.apply(json, handle))
                .list());
  }
}
