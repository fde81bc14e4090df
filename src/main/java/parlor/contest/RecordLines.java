package parlor.contest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.contest.server.ContestFailure;
import parlor.match.Match;
import parlor.match.record.MatchRecord;
import parlor.match.record.Reveal;

/** A file of records, one a line, each written as it comes. With no file, they are dropped. */
final class RecordLines implements AutoCloseable {
  private final OutputStream out;

  RecordLines(@Nullable Path file) {
    try {
      out = file == null ? OutputStream.nullOutputStream() : new FileOutputStream(file.toFile());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Whoever runs a contest may read all its bots' faults, which a record alone does not tell. */
  void add(Match match, Reveal reveal) {
    ObjectNode record = (ObjectNode) Json.tree(MatchRecord.of(match, reveal));
    match
        .conductLog()
        .faults()
        .forEach(
            (seat, fault) ->
                record.withArray("faults").add(((ObjectNode) Json.tree(fault)).put("seat", seat)));
    try {
      out.write(Json.bytes(record));
      out.write('\n');
    } catch (IOException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      out.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static ContestFailure failure(IOException cause) {
    return new ContestFailure("--out cannot be written: " + cause.getMessage(), cause);
  }
}
