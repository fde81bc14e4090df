package parlor.door.line.session;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import parlor.base.DocumentStore;
import parlor.base.Time;

/** The hashes of session tokens whose time has passed. For the lock of {@link LineSessions}. */
final class ExpiredTokens {
  private static final Duration MEMORY = Duration.ofHours(24);

  /** Past this the oldest are forgotten early, and then answer as any unknown token does. */
  private static final int MAX_TOKENS = 20_000;

  private final DocumentStore<Long> documents;
  private final Time time;

  /** The date on which each expired, oldest first. */
  private final Map<String, Long> dates = new LinkedHashMap<>();

  ExpiredTokens(DocumentStore<Long> documents, Time time) {
    this.documents = documents;
    this.time = time;
    documents.load().entrySet().stream()
        .sorted(Map.Entry.comparingByValue())
        .forEach(token -> dates.put(token.getKey(), token.getValue()));
  }

  /** Done once that is durable. */
  CompletableFuture<?> add(String hash) {
    dates.put(hash, time.date());
    List<String> forgotten = new ArrayList<>();
    for (Map.Entry<String, Long> oldest : dates.entrySet()) {
      if (dates.size() - forgotten.size() <= MAX_TOKENS && isRemembered(oldest.getValue())) {
        break;
      }
      forgotten.add(oldest.getKey());
    }
    forgotten.forEach(dates::remove);
    return documents.write(Map.of(hash, time.date()), forgotten);
  }

  boolean contains(String hash) {
    Long date = dates.get(hash);
    return date != null && isRemembered(date);
  }

  private boolean isRemembered(long date) {
    return time.date() - date < MEMORY.toMillis();
  }
}
