package parlor.bots.hosted;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Where uploads are stored, by their bot's id. No call blocks. */
public interface UploadStore {
  /** An upload with the file itself. */
  @SuppressWarnings("ArrayRecordComponent")
  record Stored(Upload upload, byte[] content) {}

  /** In place of any of this version or a later one, which only a failed upload leaves. */
  CompletableFuture<Void> add(String bot, Stored stored);

  /** Newest first. */
  CompletableFuture<List<Upload>> of(String bot);

  CompletableFuture<Optional<Stored>> read(String bot, int version);

  CompletableFuture<Void> delete(String bot, List<Integer> versions);

  /** Of all bots' files. */
  CompletableFuture<Long> totalBytes();
}
