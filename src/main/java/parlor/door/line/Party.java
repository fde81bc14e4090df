package parlor.door.line;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;
import parlor.table.Match;
import parlor.table.Standing;
import parlor.table.Table;

/** One match, and who follows it at this door. For any thread. */
final class Party {
  private final long id;
  private final @Nullable Table table;
  private final AtomicReferenceArray<@Nullable Place> places;
  private final Set<Client> watchers = ConcurrentHashMap.newKeySet();

  /** Set before the table can go on to another match. */
  private volatile @Nullable Standing ended;

  /** A match from the archive has no table. */
  Party(@Nullable Table table, Standing standing) {
    id = standing.match().id();
    this.table = table;
    ended = table == null ? standing : null;
    places = new AtomicReferenceArray<>(standing.match().seats().size());
  }

  long id() {
    return id;
  }

  /** Of a match that is not over. */
  Table table() {
    return requireNonNull(table);
  }

  /** As the table shows it now, which may be before its watchers have been told. */
  Standing standing() {
    Standing shown = table == null ? null : table.standing();
    return shown != null && shown.match().id() == id ? shown : requireNonNull(ended);
  }

  Match match() {
    return standing().match();
  }

  /** Whether it belongs to a series that is not decided. */
  boolean isSeriesOn() {
    return table != null && match().plan().isSeries() && !table.standing().isDone();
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
    if (isArchived()) {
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

  /** Whether it ended before the server started. */
  boolean isArchived() {
    return table == null;
  }

  Set<Client> watchers() {
    return watchers;
  }

  void changed(Standing standing) {
    if (standing.match().isOver()) {
      ended = standing;
    }
    wakePlayers();
    watchers.forEach(Client::wake);
  }

  void wakePlayers() {
    for (int seat = 0; seat < places.length(); seat++) {
      place(seat).ifPresent(place -> place.session().wake());
    }
  }
}
