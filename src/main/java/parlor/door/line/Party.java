package parlor.door.line;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import parlor.play.PlayService;
import parlor.table.Change;
import parlor.table.Match;
import parlor.table.Standing;

/** One match that this door follows: who plays it here, and who is told of it. For any thread. */
final class Party {
  /** It is called on the table's mailbox, so it only hands work on. */
  interface Follower {
    void changed(Change change);
  }

  private final long id;
  private final PlayService play;
  private final boolean archived;
  private final AtomicReferenceArray<@Nullable Place> places;
  private final Set<Follower> followers = ConcurrentHashMap.newKeySet(2);
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

  /** Set before the table can go on to another match, or close. */
  private volatile Standing last;

  /** One that is over by now has ended before the server started. */
  Party(PlayService play, Standing standing) {
    this.play = play;
    id = standing.match().id();
    archived = standing.match().isOver();
    last = standing;
    places = new AtomicReferenceArray<>(standing.match().seats().size());
  }

  long id() {
    return id;
  }

  void changed(Change change) {
    last = change.after();
    for (Follower follower : followers) {
      follower.changed(change);
    }
    if (change.ended()) {
      ended.complete(true);
    }
  }

  void follow(Follower follower) {
    followers.add(follower);
  }

  void unfollow(Follower follower) {
    followers.remove(follower);
  }

  /** For a match that is live. */
  CompletableFuture<?> whenEnded() {
    return ended;
  }

  /** As the table shows it now, which may be before {@link #changed} has come. */
  Standing standing() {
    Standing known = last;
    return known.match().isOver() ? known : play.ofMatch(id).orElseGet(() -> last);
  }

  Match match() {
    return standing().match();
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

  Optional<Place> place(int seat) {
    return Optional.ofNullable(places.get(seat));
  }

  /** Gives a seat to a session, and takes it from any that had it. */
  void seat(Place place) {
    Place earlier = places.getAndSet(place.seat(), place);
    if (earlier != null) {
      earlier.session().forget(earlier::equals);
    }
    if (archived) {
      place.session().addArchived(place);
    } else {
      place.session().add(place);
    }
  }

  /** Takes a seat from the session that has it. */
  void unseat(Place place) {
    places.compareAndSet(place.seat(), place, null);
    place.session().forget(place::equals);
  }

  /** For what changes beside the match: who is seated here, and who is away. */
  void wakePlayers() {
    for (int seat = 0; seat < places.length(); seat++) {
      place(seat).ifPresent(place -> place.session().wake());
    }
  }
}
