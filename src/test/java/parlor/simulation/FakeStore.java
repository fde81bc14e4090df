package parlor.simulation;

import static java.util.concurrent.CompletableFuture.completedFuture;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import parlor.base.Code;
import parlor.base.DocumentStore;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.match.EncodedEntry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.record.Archive;
import parlor.table.Journal;
import parlor.table.clock.PlayTime;
import parlor.tournament.service.ResultsStore;

/**
 * One process's store. A commit becomes durable in one step and is acknowledged in a later one, so
 * a crash can fall before, between or after.
 */
final class FakeStore implements Journal, Archive {
  final Scheduler.Lane writer;
  private final Disk disk;
  private final Executor reader;
  private final PlayTime playTime;
  private final Fault fault;
  private boolean failing;

  FakeStore(Disk disk, Scheduler scheduler, PlayTime playTime, Fault fault) {
    this.disk = disk;
    this.playTime = playTime;
    this.fault = fault;
    writer = scheduler.newLane();
    reader = scheduler.pool();
  }

  void setFailing(boolean nowFailing) {
    failing = nowFailing;
    if (!failing) {
      playTime.setRunning(true);
    }
  }

  ResultsStore results() {
    return new FakeResults(this, disk.results, fault);
  }

  /** What it has read may be out of date by the time that it is given. */
  <T> CompletableFuture<T> read(Supplier<T> query) {
    return CompletableFuture.supplyAsync(query, reader).thenApplyAsync(found -> found, reader);
  }

  CompletableFuture<Void> write(Runnable change) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    writer.execute(
        () -> {
          if (failing) {
            playTime.setRunning(false);
            writer.execute(
                () ->
                    done.completeExceptionally(new Refusal(Code.UNAVAILABLE, "The disk is full.")));
          } else {
            change.run();
            writer.execute(() -> done.complete(null));
          }
        });
    return done;
  }

  @Override
  public CompletableFuture<Void> commit(List<Append> appends) {
    CompletableFuture<Void> done = write(() -> appends.forEach(disk::append));
    return fault == Fault.ACKNOWLEDGE_BEFORE_COMMIT && !failing ? completedFuture(null) : done;
  }

  @Override
  public Recovered recover() {
    List<Supplier<List<EncodedEntry>>> logs =
        disk.matches.values().stream()
            .filter(match -> !match.isOver())
            .map(match -> EncodedEntry.join(match.logFrom(0)))
            .<Supplier<List<EncodedEntry>>>map(json -> () -> EncodedEntry.split(json))
            .toList();
    return new Recovered(logs, highest(Header::id), highest(Header::table));
  }

  private long highest(ToLongFunction<Header> id) {
    return disk.matches.values().stream().map(Match::header).mapToLong(id).max().orElse(0);
  }

  /** What comes back from a real store has been through JSON. */
  static <T> T reread(Object value, Class<T> type) {
    try {
      return Json.MAPPER.readValue(Json.bytes(value), type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T> DocumentStore<T> documents(String name, Class<T> type) {
    Map<String, Object> values = disk.collection(name);
    return new DocumentStore<>() {
      @Override
      public Map<String, T> load() {
        Map<String, T> loaded = new LinkedHashMap<>();
        values.forEach((key, value) -> loaded.put(key, reread(value, type)));
        return loaded;
      }

      @Override
      public CompletableFuture<Void> write(Map<String, T> put, Collection<String> remove) {
        return FakeStore.this.write(
            () -> {
              remove.forEach(values::remove);
              values.putAll(put);
            });
      }
    };
  }

  @Override
  public CompletableFuture<Optional<List<EncodedEntry>>> log(long id) {
    return CompletableFuture.supplyAsync(
        () ->
            disk.finished()
                .filter(match -> match.id() == id)
                .findAny()
                .map(match -> match.logFrom(0)),
        reader);
  }

  @Override
  public CompletableFuture<List<Summary>> endedSince(long date, int limit) {
    List<Match> inOrder = disk.finished().toList();
    List<Summary> ended =
        inOrder.subList(Math.max(0, inOrder.size() - limit), inOrder.size()).stream()
            .map(Summary::of)
            .filter(summary -> summary.outcome().endedAt() >= date)
            .collect(Collectors.toList());
    Collections.reverse(ended);
    return CompletableFuture.supplyAsync(() -> ended, reader);
  }

  @Override
  public CompletableFuture<List<Finished>> scoredAfter(long place, int limit) {
    return read(
        () ->
            disk.scoredAfter(place)
                .filter(match -> fault != Fault.SKIP_A_RESULT || match.place() % 5 != 0)
                .map(match -> fault == Fault.SWAP_A_WINNER ? withOtherWinner(match) : match)
                .limit(limit)
                .toList());
  }

  private static Finished withOtherWinner(Finished finished) {
    ObjectNode json = (ObjectNode) Json.tree(finished);
    if (finished.summary().outcome().winner() != null) {
      json.withObject("/summary/outcome")
          .put("winner", 1 - finished.summary().outcome().winner())
          // They then follow from the winner.
          .remove("ranks");
    }
    return reread(json, Finished.class);
  }

  // Only HTTP routes read the rest, and they are not simulated.

  @Override
  public CompletableFuture<List<Summary>> search(Query query) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<Optional<List<EncodedEntry>>> log(long table, int number) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<List<Summary>> search(NameQuery query) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<Void> keepReplayed(long match) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<Boolean> hasDeletedOf(long table) {
    return CompletableFuture.completedFuture(false);
  }

  @Override
  public CompletableFuture<Optional<Deletion>> deletionOf(long match) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<List<Summary>> ofTable(long table) {
    throw new UnsupportedOperationException();
  }

  @Override
  public CompletableFuture<Career> career(String bot, String game) {
    throw new UnsupportedOperationException();
  }
}
