package parlor.door.line.feed;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parlor.door.line.session.FollowedMatch;
import parlor.door.line.session.Received;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.door.line.wire.Seq;
import parlor.game.Viewer;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Plan;
import parlor.match.Question;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;

/**
 * Tells one match to one connection. It keeps no events, only how far it has come, and works out
 * the rest from the match as it stands. So live play, missed events and a resend are one path. For
 * the connection's loop.
 */
final class MatchFeed {
  private static final long NOTHING = -1;

  /** A longer run of events is encoded only as the socket takes it. */
  private static final int MAX_EAGER_EVENTS = 32;

  private record Presence(long match, int seat) {}

  private final ClientOutput output;
  private final SharedLines shared;
  private final FollowedMatch followed;
  private final @Nullable SeatBinding binding;
  private final int seat;
  private final Set<Integer> away = new HashSet<>();
  private long told = NOTHING;
  private long seq;
  private boolean resumed;
  private boolean returning;
  private boolean finished;

  /** For a spectator. */
  MatchFeed(ClientOutput output, SharedLines shared, FollowedMatch followed) {
    this(output, shared, followed, null);
    resumed = followed.match().version() > 0;
  }

  /** For a player. */
  MatchFeed(ClientOutput output, SharedLines shared, SeatBinding binding, Received received) {
    this(output, shared, binding.followed(), binding);
    Optional<Received.Cursor> cursor = received.in(binding);
    returning = binding.tell();
    resumed = returning && !received.nothingOf(binding);
    away.addAll(cursor.map(Received.Cursor::away).orElse(binding.everAway()));
    if (cursor.isPresent()) {
      told = cursor.get().version();
      seq = cursor.get().seq();
      finished = cursor.get().finished() || told >= endOf(followed.match());
    }
  }

  private MatchFeed(
      ClientOutput output,
      SharedLines shared,
      FollowedMatch followed,
      @Nullable SeatBinding binding) {
    this.output = output;
    this.shared = shared;
    this.followed = followed;
    this.binding = binding;
    seat = binding == null ? Viewer.NO_SEAT : binding.seat();
    seq = Seq.before(followed.id());
  }

  FollowedMatch followed() {
    return followed;
  }

  boolean isFinished() {
    return finished;
  }

  Received.Cursor cursor() {
    return new Received.Cursor(told, seq, Set.copyOf(away), finished);
  }

  /** Sends whatever the client has not been told. */
  void catchUp(@Nullable TableChange latest) {
    if (finished) {
      return;
    }
    TableSnapshot snapshot = followed.snapshot();
    Match match = snapshot.match();
    if (match.version() == told && !returning) {
      tellPresence(match);
      return;
    }
    long end = endOf(match);
    boolean begins = tellBeginning(match);
    List<MatchEvent> events = eventsAfter(match, begins ? NOTHING : told, end, latest);
    Question question =
        match.questionOf(seat).filter(now -> returning || now.id() > told).orElse(null);
    // A question stands in its place among the events, but last for someone who comes back.
    int before =
        question == null || returning
            ? events.size()
            : (int) events.stream().filter(event -> event.version() <= question.id()).count();
    tellEvents(match, events.subList(0, before));
    if (end == Long.MAX_VALUE) {
      tellPresence(match);
    } else {
      send(end, EventLines.result(match, seat));
      finished = true;
    }
    if (question != null) {
      send(question.id(), EventLines.asked(snapshot, question, output.has(Feature.OPTIONS)));
    }
    tellEvents(match, events.subList(before, events.size()));
    if (output.has(Feature.TEXT)) {
      output.show(
          new TextScreen(output, binding == null ? null : binding.session(), snapshot, seat)
              .after(begins, events, finished));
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
        send(0, LineEncoder.event(match.id(), "game.match_restarted", null));
        if (output.speaksWords()) {
          output.show(List.of("The game has failed, so the match begins again."));
        }
      }
    }
    String knownAs = binding == null ? null : binding.session().player().name();
    send(
        match.outAtStart().contains(seat) ? 0 : match.restartedAt(),
        EventLines.started(match, seat, knownAs, output.baseUrl(), resumed));
    return true;
  }

  private static List<MatchEvent> eventsAfter(
      Match match, long version, long end, @Nullable TableChange latest) {
    boolean isAllThatIsNew =
        latest != null
            && latest.match() == match
            && !latest.events().isEmpty()
            && latest.events().get(0).version() == version + 1;
    // Each event raises the version, so the new ones are among that many at the end.
    int first = (int) Math.max(0, match.head() - (match.version() - version));
    return (isAllThatIsNew ? requireNonNull(latest).events() : match.eventsAfter(first))
        .stream()
            .filter(matchEvent -> matchEvent.version() > version && matchEvent.version() < end)
            .toList();
  }

  private void tellEvents(Match match, List<MatchEvent> events) {
    Viewer viewer = binding == null ? match.spectator() : Viewer.at(seat);
    boolean numbered = output.has(Feature.SEQ);
    List<Supplier<byte[]>> lines = new ArrayList<>(events.size());
    for (MatchEvent matchEvent : events) {
      if (matchEvent.isNoticedBy(viewer)) {
        long number = advance(matchEvent.version());
        lines.add(
            () -> {
              byte[] line = shared.of(match, matchEvent, viewer);
              return numbered ? LineEncoder.withSeq(line, number) : line;
            });
      }
    }
    if (lines.size() > MAX_EAGER_EVENTS) {
      output.sendAll(lines.stream().map(Supplier::get).iterator());
    } else {
      lines.forEach(line -> output.send(line.get()));
    }
  }

  private void tellPresence(Match match) {
    for (int other = 0; binding != null && other < match.seats().size(); other++) {
      if (other == seat || match.out().containsKey(other)) {
        continue;
      }
      Optional<Duration> left = followed.binding(other).flatMap(SeatBinding::timeToReturn);
      String name = match.names().get(other);
      if (left.isPresent() && (away.add(other) || returning)) {
        // At a tournament's table only the clock runs against someone who is away.
        Duration timeout =
            match.plan().kind() == Plan.Kind.TOURNAMENT
                ? followed.snapshot().clocks().timeLeft(other).orElse(left.get())
                : left.get();
        binding.toldAway(other);
        notice(other, EventLines.away(match, other, timeout), TextScreen.away(name, timeout));
      } else if (left.isEmpty() && away.remove(other)) {
        notice(other, EventLines.back(match, other), name + " is back.");
      }
    }
  }

  private void notice(int other, byte[] line, String text) {
    output.send(new Notice(new Presence(followed.id(), other), number(0, line), List.of(text)));
  }

  private void send(long version, byte[] line) {
    output.send(number(version, line));
  }

  private byte[] number(long version, byte[] line) {
    long number = advance(version);
    return output.has(Feature.SEQ) ? LineEncoder.withSeq(line, number) : line;
  }

  private long advance(long version) {
    seq = Seq.next(followed.id(), seq, version);
    return seq;
  }
}
