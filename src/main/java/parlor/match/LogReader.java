package parlor.match;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a log's entries. It keeps the last block and the last entry, so that reading in order
 * unpacks each once, and a slow reader holds no more than those. For any thread.
 */
final class LogReader {
  private @Nullable LogBlock block;
  private List<EncodedEntry> inBlock = List.of();
  private @Nullable EncodedEntry last;
  private @Nullable Entry decoded;

  synchronized Entry entry(EncodedEntry wanted) {
    if (decoded == null || wanted != last) {
      decoded = wanted.decode(this);
      last = wanted;
    }
    return decoded;
  }

  synchronized List<EncodedEntry> inflate(LogBlock wanted) {
    if (wanted != block) {
      inBlock = wanted.inflate();
      block = wanted;
    }
    return inBlock;
  }
}
