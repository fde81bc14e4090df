package parlor.door.line;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parlor.game.Viewer;
import parlor.table.Change;
import parlor.table.Happened;
import parlor.table.Match;
import parlor.table.Pending;
import parlor.table.Plan;
import parlor.table.Standing;

/**
 * Tells one match to one connection. It keeps no events, only how far it has come, and works out
 * the rest from the match as it stands. So live play, missed events and a resend are one path. For
 * the connection's loop, but for {@link #changed}.
 */
final class Feed implements Party.Follower {
  private static final long NOTHING = -1;

  /** A longer run of events is encoded only as the socket takes it. */
  private static final int MAX_EAGER_EVENTS = 32;

  private record Presence(long match, int seat) {}

  private final News news;
  private final Party party;
  private final @Nullable Place place;
  private final int seat;
  private final Set<Integer> away = new HashSet<>();

  /** The latest change until it is told. Its events need no decoding. */
  private final AtomicReference<@Nullable Change> latest = new AtomicReference<>();

  private long told = NOTHING;
  private long seq;
  private boolean resumed;
  private boolean returning;
  private boolean finished;

  /** For a spectator. */
  Feed(News news, Party party) {
    this(news, party, null);
    resumed = party.match().version() > 0;
  }

  /** For a player. */
  Feed(News news, Place place, Received received) {
    this(news, place.party(), place);
    Optional<Received.Cursor> cursor = received.in(place);
    returning = place.tell();
    resumed = returning && !received.nothingOf(place);
    away.addAll(cursor.map(Received.Cursor::away).orElse(place.everAway()));
    if (cursor.isPresent()) {
      told = cursor.get().version();
      seq = cursor.get().seq();
      finished = cursor.get().finished() || told >= endOf(party.match());
    }
  }

  private Feed(News news, Party party, @Nullable Place place) {
    this.news = news;
    this.party = party;
    this.place = place;

    seat = place == null ? Viewer.NO_SEAT : place.seat();
    seq = Seq.before(party.id());
  }

  Party party() {
    return party;
  }

  boolean isFinished() {
    return finished;
  }

  Received.Cursor cursor() {
    return new Received.Cursor(told, seq, Set.copyOf(away), finished);
  }

  @Override
  public void changed(Change change) {
    latest.set(change);
    news.wake();
  }

  /** Sends whatever the client has not been told. */
  void catchUp() {
    Change change = latest.getAndSet(null);
    if (finished) {
      return;
    }
    Standing standing = party.standing();
    Match match = standing.match();
    if (match.version() == told && !returning) {
      tellPresence(match);
      return;
    }
    long end = endOf(match);
    boolean begins = tellBeginning(match);
    List<Happened> events = eventsAfter(match, begins ? NOTHING : told, end, change);
    Pending ask = match.askOf(seat).filter(now -> returning || now.id() > told).orElse(null);
    // A question stands in its place among the events, but last for someone who comes back.
    int before =
        ask == null || returning
            ? events.size()
            : (int) events.stream().filter(event -> event.version() <= ask.id()).count();
    tellEvents(match, events.subList(0, before));
    if (end == Long.MAX_VALUE) {
      tellPresence(match);
    } else {
      send(end, MatchEvents.result(match, seat));
      finished = true;
    }
    if (ask != null) {
      send(ask.id(), MatchEvents.asked(standing, ask, news.has(Feature.OPTIONS)));
    }
    tellEvents(match, events.subList(before, events.size()));
    if (news.has(Feature.TEXT)) {
      news.show(new Screen(news, standing, seat).after(begins, events, finished));
    }
    told = match.version();
    returning = false;
  }

  /** The version at which the match ended for this client; never, while it has not. */
  private long endOf(Match match) {
    if (!match.out().containsKey(seat)) {
      return match.isOver() ? match.version() : Long.MAX_VALUE;
    }
    return match.leftAt(seat);
  }

  /** Whether the match is told from its start: the first time, and after a restart or an undo. */
  private boolean tellBeginning(Match match) {
    if (told != NOTHING) {
      if (told >= match.rewoundAt() || match.outAtStart().contains(seat)) {
        return false;
      }
      resumed = told >= match.restartedAt();
      if (!resumed) {
        send(0, Wire.event(match.id(), "game.match_restarted", null));
      }
    }
    String knownAs = place == null ? null : place.session().player().name();
    send(
        match.outAtStart().contains(seat) ? 0 : match.restartedAt(),
        MatchEvents.started(match, seat, knownAs, news.baseUrl(), resumed));
    return true;
  }

  private static List<Happened> eventsAfter(
      Match match, long version, long end, @Nullable Change latest) {
    boolean isAllThatIsNew =
        latest != null
            && latest.match() == match
            && !latest.events().isEmpty()
            && latest.events().get(0).version() == version + 1;
    // Each event raises the version, so the new ones are among that many at the end.
    int first = (int) Math.max(0, match.head() - (match.version() - version));
    return (isAllThatIsNew ? requireNonNull(latest).events() : match.eventsAfter(first))
        .stream()
            .filter(happened -> happened.version() > version && happened.version() < end)
            .toList();
  }

  private void tellEvents(Match match, List<Happened> events) {
    Viewer viewer = place == null ? match.spectator() : Viewer.at(seat);
    boolean numbered = news.has(Feature.SEQ);
    List<Supplier<byte[]>> lines = new ArrayList<>(events.size());
    for (Happened happened : events) {
      if (MatchEvents.concerns(happened, viewer)) {
        long number = advance(happened.version());
        lines.add(
            () -> {
              byte[] line = news.lines().of(match, happened, viewer);
              return numbered ? Wire.withSeq(line, number) : line;
            });
      }
    }
    if (lines.size() > MAX_EAGER_EVENTS) {
      news.sendAll(lines.stream().map(Supplier::get).iterator());
    } else {
      lines.forEach(line -> news.send(line.get()));
    }
  }

  private void tellPresence(Match match) {
    for (int other = 0; place != null && other < match.seats().size(); other++) {
      if (other == seat || match.out().containsKey(other)) {
        continue;
      }
      Optional<Duration> left = party.place(other).flatMap(held -> held.session().timeToReturn());
      String name = match.names().get(other);
      if (left.isPresent() && (away.add(other) || returning)) {
        // At an event table only the clock runs against someone who is away.
        Duration timeout =
            match.plan().kind() == Plan.Kind.EVENT
                ? party.standing().clocks().timeLeft(other).orElse(left.get())
                : left.get();
        place.toldAway(other);
        notice(other, MatchEvents.away(match, other, timeout), Screen.away(name, timeout));
      } else if (left.isEmpty() && away.remove(other)) {
        notice(other, MatchEvents.back(match, other), name + " is back.");
      }
    }
  }

  private void notice(int other, byte[] line, String text) {
    news.send(new Notice(new Presence(party.id(), other), number(0, line), List.of(text)));
  }

  private void send(long version, byte[] line) {
    news.send(number(version, line));
  }

  private byte[] number(long version, byte[] line) {
    long number = advance(version);
    return news.has(Feature.SEQ) ? Wire.withSeq(line, number) : line;
  }

  private long advance(long version) {
    seq = Seq.next(party.id(), seq, version);
    return seq;
  }
}
