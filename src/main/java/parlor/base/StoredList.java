package parlor.base;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;

/** A list of the operator's that lasts through a restart: blocked addresses, or hidden names. */
public final class StoredList {
  static final int MAX_ENTRIES = 1_000;

  private final DocumentStore<Long> documents;
  private final Consumer<Map<String, Long>> enforce;
  private final Map<String, Long> entries = new TreeMap<>();

  /** {@code enforce} is handed all entries with their numbers, now and after each change. */
  public StoredList(DocumentStore<Long> documents, Consumer<Map<String, Long>> enforce) {
    this.documents = documents;
    this.enforce = enforce;
    change(() -> entries.putAll(documents.load()));
  }

  public synchronized List<String> all() {
    return List.copyOf(entries.keySet());
  }

  /** An entry that is there already keeps its number. */
  public synchronized CompletableFuture<Void> add(String entry, long number) {
    if (entries.containsKey(entry)) {
      return completedFuture(null);
    }
    if (entries.size() >= MAX_ENTRIES) {
      throw new Refusal(
          Code.CONFLICT, "The list has its " + MAX_ENTRIES + " entries. Take one off first.");
    }
    return documents.put(entry, number).thenRun(() -> change(() -> entries.put(entry, number)));
  }

  /** Takes off those that are the same as this one. */
  public synchronized CompletableFuture<Void> remove(
      String entry, BiPredicate<String, String> isSame) {
    List<String> same = all().stream().filter(listed -> isSame.test(listed, entry)).toList();
    if (same.isEmpty()) {
      throw new Refusal(Code.NOT_FOUND, Spelling.quote(entry) + " is not on the list.");
    }
    return documents.remove(same).thenRun(() -> change(() -> same.forEach(entries::remove)));
  }

  private synchronized void change(Runnable change) {
    change.run();
    enforce.accept(entries);
  }
}
