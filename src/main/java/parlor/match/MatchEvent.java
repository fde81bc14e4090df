package parlor.match;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Placeholders;
import parlor.game.Viewer;

/**
 * An event in its place in a match. One that a commit has just added carries its content. One from
 * the log is decoded only when that is read, so a long list is cheap to keep for a slow reader.
 */
public final class MatchEvent {
  private static final long EVERYONE = -1;

  private final StepHistory.Step step;
  private final int index;
  private final Supplier<Entry.Stepped> entry;

  MatchEvent(StepHistory.Step step, int index, Supplier<Entry.Stepped> entry) {
    this.entry = entry;
    this.step = step;
    this.index = index;
  }

  /** Counts from 1, and is used again after an undo or a restart. */
  public int seq() {
    return step.firstSeq() + index;
  }

  /** The match's version once it had happened, which is never used again. */
  public long version() {
    return step.version() + index + 1;
  }

  public Event event() {
    return entry.get().events().get(index);
  }

  /** Whether this viewer may see it, or a cover in its place. That needs no decoding. */
  public boolean isNoticedBy(Viewer viewer) {
    long[] audiences = step.audiences();
    long seats = audiences == null || viewer.omniscient() ? EVERYONE : audiences[index];
    return seats == EVERYONE
        || (viewer.seat() != Viewer.NO_SEAT && (seats >> viewer.seat() & 1) == 1);
  }

  static long @Nullable [] audiences(List<Event> events) {
    for (Event event : events) {
      if (audience(event) != EVERYONE) {
        return events.stream().mapToLong(MatchEvent::audience).toArray();
      }
    }
    return null;
  }

  private static long audience(Event event) {
    Event.Secret secret = event.secret();
    return secret == null || secret.cover() != null
        ? EVERYONE
        : secret.seats().stream()
            .mapToLong(seat -> 1L << seat)
            .reduce(0, (one, other) -> one | other);
  }

  /** The fields of an action that its type does not define. */
  public @Nullable ObjectNode extras() {
    Entry.Timing answer = entry.get().answer();
    return answer != null && index == 0 && event().kind().equals(Event.ACTION)
        ? answer.extras()
        : null;
  }

  /** {@code seq}, {@code kind}, {@code player} and the fields that this viewer may see. */
  public ObjectNode json(Viewer viewer) {
    ObjectNode json = json(seq(), event(), viewer);
    ObjectNode extras =
        viewer.seat() == Viewer.NO_SEAT || event().isHiddenFrom(viewer) ? null : extras();
    if (extras != null && json.get(Event.ACTION) instanceof ObjectNode action) {
      ObjectNode whole = action.deepCopy();
      extras.properties().forEach(field -> whole.putIfAbsent(field.getKey(), field.getValue()));
      json.set(Event.ACTION, whole);
    }
    return json;
  }

  /** The same for an event that is in no match, and so has no extras. */
  public static ObjectNode json(int seq, Event event, Viewer viewer) {
    ObjectNode json =
        Json.object().put("seq", seq).put("kind", event.kind()).put("player", event.seat());
    event.fieldsFor(viewer).properties().forEach(f -> json.putIfAbsent(f.getKey(), f.getValue()));
    return event.isHiddenFrom(viewer) ? json.put("secret", true) : json;
  }

  /** The event in English, from its open fields alone. */
  public String line(List<String> names) {
    return Placeholders.fill(event().line(), names);
  }
}
