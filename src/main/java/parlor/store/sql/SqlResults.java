package parlor.store.sql;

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
import parlor.tournament.Applicant;
import parlor.tournament.Entrant;
import parlor.tournament.Involvement;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.service.ResultsStore;

/** Tournaments and ratings as rows. A result rewrites only the row of its pairing. */
public record SqlResults(StoreWriter writer, StoreReaders readers) implements ResultsStore {
  /** One statement, encoded before it reaches the writer's thread. */
  private record Write(String sql, List<Object> values) {
    static Write of(String sql, Object... values) {
      return new Write(sql, List.of(values));
    }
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
                        + " CROSS JOIN tournaments ON id = tournament"
                        + " WHERE account IN (SELECT value FROM json_each(?)) ORDER BY created_at DESC, id LIMIT ?",
                    Json.tree(accounts).toString(),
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
    return listWhere("json_extract(CAST(listing AS TEXT), '$.head.address') = ?", address, limit);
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
    List<Write> writes = new ArrayList<>();
    writes.add(
        Write.of(
            "UPDATE arena SET counted = ?, alive_at = ?",
            changes.mark().counted(),
            changes.mark().aliveAt()));
    changes.tournaments().forEach(revised -> revise(revised.before(), revised.after(), writes));
    for (Rating rating : changes.ratings()) {
      writes.add(
          Write.of(
              "INSERT INTO ratings (game, player, body) VALUES (?, ?, ?)"
                  + " ON CONFLICT (game, player) DO UPDATE SET body = excluded.body",
              rating.game(),
              rating.player(),
              Json.bytes(rating)));
    }
    for (Rated rated : changes.history()) {
      Rating rating = rated.rating();
      writes.add(
          Write.of(
              "INSERT INTO rating_history (game, player, number, match_id, ended_at, rating, deviation)"
                  + " VALUES (?, ?, ?, ?, ?, ?, ?)",
              rating.game(),
              rating.player(),
              rating.games(),
              rated.match(),
              rated.date(),
              rating.glicko().rating(),
              rating.glicko().deviation()));
    }
    delete(changes.deleted(), writes);
    return writer.write(
        sql -> {
          for (Write write : writes) {
            sql.run(write.sql(), write.values().toArray());
          }
        });
  }

  private static void delete(Deleted deleted, List<Write> writes) {
    for (String id : deleted.tournaments()) {
      writes.add(Write.of("DELETE FROM pairings WHERE tournament = ?", id));
      writes.add(Write.of("DELETE FROM involvements WHERE tournament = ?", id));
      writes.add(Write.of("DELETE FROM tournaments WHERE id = ?", id));
    }
    for (Rating.Key key : deleted.ratings()) {
      for (String table : List.of("ratings", "rating_history")) {
        writes.add(
            Write.of(
                "DELETE FROM " + table + " WHERE game = ? AND player = ?",
                key.game(),
                key.player()));
      }
    }
  }

  private static void revise(@Nullable Tournament before, Tournament after, List<Write> writes) {
    if (before == null) {
      writes.add(
          Write.of(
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
          Write.of(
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
          Write.of(
              "UPDATE tournaments SET draw = ? WHERE id = ?",
              Json.bytes(after.draw()),
              after.id()));
    }
    revisePairings(before, after, writes);
  }

  /** A tournament that is over may have been deleted since it was read, and then gets none. */
  private static void reviseInvolvements(
      @Nullable Tournament before, Tournament after, List<Write> writes) {
    Set<Involvement> old = before == null ? Set.of() : Involvement.in(before);
    Set<Involvement> now = Involvement.in(after);
    BiConsumer<String, Involvement> write =
        (sql, one) ->
            writes.add(Write.of(sql, one.account(), one.organises(), one.device(), after.id()));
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
                    "INSERT OR IGNORE INTO involvements SELECT id, ?, ?, ? FROM tournaments WHERE id = ?",
                    one));
  }

  private static void revisePairings(
      @Nullable Tournament before, Tournament after, List<Write> writes) {
    List<List<Pairing>> old = before == null ? List.of() : before.rounds();
    if (old.size() > after.rounds().size()) {
      writes.add(
          Write.of(
              "DELETE FROM pairings WHERE tournament = ? AND round >= ?",
              after.id(),
              after.rounds().size()));
    }
    // Only the latest round ever changes: whoever is let in late is paired in new ones.
    for (int round = Math.max(0, old.size() - 1); round < after.rounds().size(); round++) {
      List<Pairing> pairings = after.rounds().get(round);
      for (int board = 0; board < pairings.size(); board++) {
        if (round >= old.size() || !old.get(round).get(board).equals(pairings.get(board))) {
          writes.add(
              Write.of(
                  "INSERT INTO pairings (tournament, round, board, body) VALUES (?, ?, ?, ?)"
                      + " ON CONFLICT (tournament, round, board) DO UPDATE SET body = excluded.body",
                  after.id(),
                  round,
                  board,
                  Json.bytes(pairings.get(board))));
        }
      }
    }
  }
}
