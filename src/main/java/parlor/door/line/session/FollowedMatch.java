package parlor.door.line.session;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.match.Match;
import parlor.play.PlayService;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;

/** One match that this door follows: who plays it here, and who is told of it. For any thread. */
public final class FollowedMatch {

  private final long id;
  private final PlayService play;
  private final boolean archived;
  private final AtomicReferenceArray<@Nullable SeatBinding> bindings;
  private final Set<SessionClient> spectators = ConcurrentHashMap.newKeySet(2);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Set before the table can go on to another match, or close. */
  private volatile TableSnapshot last;

  /** One that is over by now has ended before the server started. */
  FollowedMatch(PlayService play, TableSnapshot snapshot) {
    this.play = play;
    id = snapshot.match().id();
    archived = snapshot.match().isOver();
    last = snapshot;
    bindings = new AtomicReferenceArray<>(snapshot.match().seats().size());
  }

  public long id() {
    return id;
  }

  void changed(TableChange change) {
    last = change.after();
    forEachPlayer(player -> player.changed(change));
    spectators.forEach(spectator -> spectator.changed(change));
    if (change.ended()) {
      ended.complete(true);
    }
  }

  public void addSpectator(SessionClient client) {
    spectators.add(client);
  }

  public boolean removeSpectator(SessionClient client) {
    return spectators.remove(client);
  }

  /** For a match that is live. */
  public CompletableFuture<?> whenEnded() {
    return ended;
  }

  /** As the table shows it now, which may be before {@link #changed} has come. */
  public TableSnapshot snapshot() {
    TableSnapshot known = last;
    return known.match().isOver() ? known : play.ofMatch(id).orElseGet(() -> last);
  }

  public Match match() {
    return snapshot().match();
  }

  /** Whether it belongs to a series that is not decided. */
  boolean isSeriesOn() {
    return !archived
        && last.match().plan().isSeries()
        && play.table(last.table()).filter(now -> !now.isDone()).isPresent();
  }

  /** Whether it ended before the server started. */
  boolean isArchived() {
    return archived;
  }

  public Optional<SeatBinding> binding(int seat) {
    return Optional.ofNullable(bindings.get(seat));
  }

  /** Gives a seat to a session, and takes it from any that had it. */
  void seat(SeatBinding binding) {
    SeatBinding earlier = bindings.getAndSet(binding.seat(), binding);
    if (earlier != null) {
      earlier.session().forget(earlier::equals);
    }
    if (archived) {
      binding.session().addArchived(binding);
    } else {
      binding.session().add(binding);
    }
  }

  /** Takes a seat from the session that has it. */
  void unseat(SeatBinding binding) {
    bindings.compareAndSet(binding.seat(), binding, null);
    binding.session().forget(binding::equals);
  }

  /** For what changes beside the match: who is seated here, and who is away. */
  void wakePlayers() {
    forEachPlayer(SessionClient::wake);
  }

  private void forEachPlayer(Consumer<SessionClient> connected) {
    for (int seat = 0; seat < bindings.length(); seat++) {
      binding(seat).flatMap(held -> held.session().client()).ifPresent(connected);
    }
  }
}
