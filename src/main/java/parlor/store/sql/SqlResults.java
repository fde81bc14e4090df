package parlor.store.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.base.Names;
import parlor.rating.Rating;
import parlor.store.sql.Committer.Work;
import parlor.tournament.Applicant;
import parlor.tournament.Entrant;
import parlor.tournament.Involvement;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.service.ResultsStore;

/** Tournaments and ratings as rows. A result rewrites only the row of its pairing. */
public record SqlResults(StoreWriter writer, StoreReaders readers) implements ResultsStore {
  /** One statement, encoded before it reaches the writer's thread. */
  private static Work statement(String text, Object... values) {
    return sql -> sql.run(text, values);
  }

  private static Work insertAll(String text, List<Object[]> rows) {
    return sql -> sql.insertAll(text, rows);
  }

  @Override
  public Loaded load() {
    return readers.readNow(
        handle ->
            new Loaded(
                handle
                    .select("SELECT counted, alive_at FROM arena")
                    .map((row, context) -> new Mark(row.getLong(1), row.getLong(2)))
                    .one(),
                handle
                    .select("SELECT id FROM tournaments WHERE NOT ended ORDER BY created_at, id")
                    .mapTo(String.class)
                    .list()
                    .stream()
                    .flatMap(id -> tournament(handle, id).stream())
                    .toList(),
                handle
                    .select("SELECT body FROM ratings")
                    .mapTo(byte[].class)
                    .map(json -> StoredJson.read(json, Rating.class))
                    .list()));
  }

  @Override
  public CompletableFuture<Optional<Tournament>> tournament(String id) {
    return readers.read(handle -> handle.inTransaction(snapshot -> tournament(snapshot, id)));
  }

  private static Optional<Tournament> tournament(Handle handle, String id) {
    return handle
        .select("SELECT listing, entrants, applicants, draw FROM tournaments WHERE id = ?", id)
        .map(
            (row, context) ->
                new Tournament(
                    StoredJson.read(row.getBytes(1), Tournament.Listing.class).head(),
                    List.of(StoredJson.read(row.getBytes(2), Entrant[].class)),
                    rounds(handle, id),
                    List.of(StoredJson.read(row.getBytes(3), Applicant[].class)),
                    draw(StoredJson.read(row.getBytes(4), Integer[][][].class))))
        .findOne();
  }

  private static List<List<List<Integer>>> draw(Integer[][][] rounds) {
    return Stream.of(rounds).map(tables -> Stream.of(tables).map(List::of).toList()).toList();
  }

  private static List<List<Pairing>> rounds(Handle handle, String id) {
    Map<Integer, List<Pairing>> rounds = new TreeMap<>();
    handle
        .select("SELECT round, body FROM pairings WHERE tournament = ? ORDER BY round, board", id)
        .map((row, context) -> Map.entry(row.getInt(1), StoredPairings.read(row.getBytes(2))))
        .forEach(
            row ->
                rounds
                    .computeIfAbsent(row.getKey(), round -> new ArrayList<>())
                    .add(row.getValue()));
    return rounds.values().stream().map(List::copyOf).toList();
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> list(@Nullable String organiser, int limit) {
    if (Tournament.ADMIN.equals(organiser)) {
      return listWhere("?", true, limit);
    }
    return organiser == null
        ? listWhere("listed = ?", true, limit)
        : listWhere(
            "id IN (SELECT tournament FROM involvements WHERE account = ? AND organises)",
            organiser,
            limit);
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> ofGroup(String group, int limit) {
    return listWhere("for_group = ?", Names.fold(group), limit);
  }

  @Override
  public CompletableFuture<List<Involved>> involving(List<String> accounts, int limit) {
    return readers.read(
        handle ->
            handle
                .select(
                    "SELECT listing, account, organises, device FROM involvements"
                        + " CROSS JOIN tournaments WHERE id = tournament AND account"
                        + readers.dialect().inList()
                        + " ORDER BY created_at DESC, id LIMIT ?",
                    readers.dialect().list(accounts.toArray(String[]::new)),
                    limit)
                .map(
                    (row, context) ->
                        new Involved(
                            StoredJson.read(row.getBytes(1), Tournament.Listing.class),
                            new Involvement(row.getString(2), row.getBoolean(3), row.getInt(4))))
                .list());
  }

  @Override
  public CompletableFuture<List<Tournament.Listing>> madeBy(String address, int limit) {
    // No other field of a listing has this name, and inside a string its quotes would be escaped.
    byte[] field = ("\"address\":" + Json.tree(address)).getBytes(UTF_8);
    return listWhere(readers.dialect().holds("listing"), field, limit);
  }

  private CompletableFuture<List<Tournament.Listing>> listWhere(
      String condition, Object value, int limit) {
    String query =
        "SELECT listing FROM tournaments WHERE "
            + condition
            + " ORDER BY ended, created_at DESC LIMIT ?";
    return readers.read(
        handle ->
            handle
                .select(query, value, limit)
                .mapTo(byte[].class)
                .map(json -> StoredJson.read(json, Tournament.Listing.class))
                .list());
  }

  @Override
  public CompletableFuture<List<Rating.Point>> history(Rating rating, int stride) {
    return readers.read(
        handle ->
            handle
                .select(
                    "SELECT number, match_id, ended_at, rating, deviation FROM rating_history"
                        + " WHERE game = ? AND player = ? AND number <= ? AND (number % ? = 0 OR number = ?)"
                        + " ORDER BY number",
                    rating.game(), rating.player(), rating.games(), stride, rating.games())
                .map(
                    (row, context) ->
                        new Rating.Point(
                            row.getInt(1),
                            row.getLong(2),
                            row.getLong(3),
                            row.getDouble(4),
                            row.getDouble(5)))
                .list());
  }

  @Override
  public CompletableFuture<Void> commit(Changes changes) {
    List<Work> writes = new ArrayList<>();
    writes.add(
        statement(
            "UPDATE arena SET counted = ?, alive_at = ?",
            changes.mark().counted(),
            changes.mark().aliveAt()));
    changes.tournaments().forEach(revised -> revise(revised.before(), revised.after(), writes));
    writes.add(
        insertAll(
            "INSERT INTO ratings (game, player, body) VALUES (?, ?, ?)"
                + " ON CONFLICT (game, player) DO UPDATE SET body = excluded.body",
            changes.ratings().stream()
                .map(rating -> new Object[] {rating.game(), rating.player(), Json.bytes(rating)})
                .toList()));
    writes.add(
        insertAll(
            "INSERT INTO rating_history (game, player, number, match_id, ended_at, rating, deviation)"
                + " VALUES (?, ?, ?, ?, ?, ?, ?)",
            changes.history().stream().map(SqlResults::historyRow).toList()));
    delete(changes.deleted(), writes);
    return writer.write(
        sql -> {
          for (Work write : writes) {
            write.run(sql);
          }
        });
  }

  private static Object[] historyRow(Rated rated) {
    Rating rating = rated.rating();
    return new Object[] {
      rating.game(),
      rating.player(),
      rating.games(),
      rated.match(),
      rated.date(),
      rating.glicko().rating(),
      rating.glicko().deviation()
    };
  }

  private static void delete(Deleted deleted, List<Work> writes) {
    for (String id : deleted.tournaments()) {
      writes.add(statement("DELETE FROM pairings WHERE tournament = ?", id));
      writes.add(statement("DELETE FROM involvements WHERE tournament = ?", id));
      writes.add(statement("DELETE FROM tournaments WHERE id = ?", id));
    }
    for (Rating.Key key : deleted.ratings()) {
      for (String table : List.of("ratings", "rating_history")) {
        writes.add(
            statement(
                "DELETE FROM " + table + " WHERE game = ? AND player = ?",
                key.game(),
                key.player()));
      }
    }
  }

  private static void revise(@Nullable Tournament before, Tournament after, List<Work> writes) {
    if (before == null) {
      writes.add(
          statement(
              "INSERT INTO tournaments (id, organiser, listed, for_group, ended, created_at, listing, entrants)"
                  + " VALUES (?, '', ?, ?, FALSE, ?, '', '')",
              after.id(),
              !after.setup().isPrivate(),
              Names.fold(requireNonNullElse(after.setup().group(), "")),
              after.head().createdAt()));
    }
    if (before == null
        || !before.listing().equals(after.listing())
        || !before.entrants().equals(after.entrants())
        || !before.applicants().equals(after.applicants())) {
      writes.add(
          statement(
              "UPDATE tournaments SET organiser = ?, ended = ?, listing = ?, entrants = ?, applicants = ? WHERE id = ?",
              after.head().organiser(),
              after.state().isOver(),
              Json.bytes(after.listing()),
              Json.bytes(after.entrants()),
              Json.bytes(after.applicants()),
              after.id()));
      reviseInvolvements(before, after, writes);
    }
    if (!after.draw().equals(before == null ? List.of() : before.draw())) {
      writes.add(
          statement(
              "UPDATE tournaments SET draw = ? WHERE id = ?",
              Json.bytes(after.draw()),
              after.id()));
    }
    revisePairings(before, after, writes);
  }

  /** A tournament that is over may have been deleted since it was read, and then gets none. */
  private static void reviseInvolvements(
      @Nullable Tournament before, Tournament after, List<Work> writes) {
    Set<Involvement> old = before == null ? Set.of() : Involvement.in(before);
    Set<Involvement> now = Involvement.in(after);
    BiConsumer<String, Involvement> write =
        (sql, one) ->
            writes.add(statement(sql, one.account(), one.organises(), one.device(), after.id()));
    old.stream()
        .filter(one -> !now.contains(one))
        .forEach(
            one ->
                write.accept(
                    "DELETE FROM involvements WHERE account = ? AND organises = ? AND device = ? AND tournament = ?",
                    one));
    now.stream()
        .filter(one -> !old.contains(one))
        .forEach(
            one ->
                write.accept(
                    "INSERT INTO involvements SELECT id, ?, ?, ? FROM tournaments WHERE id = ?"
                        + " ON CONFLICT DO NOTHING",
                    one));
  }

  private static void revisePairings(
      @Nullable Tournament before, Tournament after, List<Work> writes) {
    List<List<Pairing>> old = before == null ? List.of() : before.rounds();
    if (old.size() > after.rounds().size()) {
      writes.add(
          statement(
              "DELETE FROM pairings WHERE tournament = ? AND round >= ?",
              after.id(),
              after.rounds().size()));
    }
    List<Object[]> rows = new ArrayList<>();
    // Only the latest round ever changes: whoever is let in late is paired in new ones.
    for (int round = Math.max(0, old.size() - 1); round < after.rounds().size(); round++) {
      List<Pairing> pairings = after.rounds().get(round);
      for (int board = 0; board < pairings.size(); board++) {
        if (round >= old.size() || !old.get(round).get(board).equals(pairings.get(board))) {
          rows.add(new Object[] {after.id(), round, board, Json.bytes(pairings.get(board))});
        }
      }
    }
    writes.add(
        insertAll(
            "INSERT INTO pairings (tournament, round, board, body) VALUES (?, ?, ?, ?)"
                + " ON CONFLICT (tournament, round, board) DO UPDATE SET body = excluded.body",
            rows));
  }
}
