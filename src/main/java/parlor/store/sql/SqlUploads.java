package parlor.store.sql;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import parlor.base.Json;
import parlor.bots.hosted.Upload;
import parlor.bots.hosted.UploadStore;
import parlor.match.Player;

/** Hosted bots' code, in the database so that a backup holds it. */
public record SqlUploads(StoreWriter writer, StoreReaders readers) implements UploadStore {
  @Override
  public CompletableFuture<Void> add(String bot, Stored stored) {
    Upload upload = stored.upload();
    byte[] about = Json.bytes(upload);
    return writer.write(
        sql -> {
          sql.run("DELETE FROM uploads WHERE bot = ? AND version >= ?", bot, upload.version());
          sql.run(
              "INSERT INTO uploads (bot, version, bytes, about, content) VALUES (?, ?, ?, ?, ?)",
              bot,
              upload.version(),
              upload.bytes(),
              about,
              stored.content());
        });
  }

  @Override
  public CompletableFuture<List<Upload>> of(String bot) {
    return readers.read(
        handle ->
            handle
                .select("SELECT about FROM uploads WHERE bot = ? ORDER BY version DESC", bot)
                .map((row, context) -> StoredJson.read(row.getBytes(1), Upload.class))
                .list());
  }

  @Override
  public CompletableFuture<Optional<Stored>> read(String bot, int version) {
    return readers.read(
        handle ->
            handle
                .select(
                    "SELECT about, content FROM uploads WHERE bot = ? AND version = ?",
                    bot,
                    version)
                .map(
                    (row, context) ->
                        new Stored(StoredJson.read(row.getBytes(1), Upload.class), row.getBytes(2)))
                .findOne());
  }

  @Override
  public CompletableFuture<Void> delete(String bot, List<Integer> versions) {
    return writer.write(
        sql -> {
          for (Integer version : versions) {
            sql.run("DELETE FROM uploads WHERE bot = ? AND version = ?", bot, version);
          }
        });
  }

  public static void forget(Statements sql, Player player) throws SQLException {
    sql.run("DELETE FROM uploads WHERE bot = ?", player.id());
  }

  @Override
  public CompletableFuture<Long> totalBytes() {
    return readers.read(
        handle ->
            handle.select("SELECT coalesce(sum(bytes), 0) FROM uploads").mapTo(Long.class).one());
  }
}
