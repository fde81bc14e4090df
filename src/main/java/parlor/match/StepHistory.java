package parlor.match;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import parlor.base.AppendOnlyList;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.Input;
import parlor.game.Placings;
import parlor.game.Position;
import parlor.game.Reason;
import parlor.game.Status;
import parlor.game.Viewer;

/**
 * The steps of a match that count, folded: an undo folds fewer of them, a restart none.
 *
 * @param head the seq of the last event
 * @param out the seats that have left a match that went on
 * @param leftAt by seat, the version of the event that took it out
 * @param placings the order in which they went
 * @param draws the number of the next draw
 * @param answers each seat's latest
 * @param chain over the events so far, unless the match was read back from the store
 */
record StepHistory(
    Position<?> position,
    Status status,
    AppendOnlyList<Step> steps,
    int head,
    Map<Integer, Reason> out,
    Map<Integer, Long> leftAt,
    Placings placings,
    long draws,
    Map<Integer, Entry.Timing> answers,
    @Nullable Chain chain) {

  /**
   * A step in its place.
   *
   * @param version the match's before it
   * @param firstSeq of its first event, and {@code lastSeq} of its last
   * @param audiences by event, a bit for each seat that notices it; {@code null} if all notice all
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Step(
      EncodedEntry encoded,
      long version,
      int turn,
      int firstSeq,
      int lastSeq,
      long @Nullable [] audiences) {
    Entry.Stepped entry(LogReader reader) {
      return (Entry.Stepped) reader.entry(encoded);
    }

    /** Its events after this seq, whose entry comes from the supplier when it is needed. */
    void addEvents(int after, Supplier<Entry.Stepped> entry, List<MatchEvent> events) {
      for (int seq = Math.max(after + 1, firstSeq); seq <= lastSeq; seq++) {
        events.add(new MatchEvent(this, seq - firstSeq, entry));
      }
    }
  }

  static StepHistory initial(
      Game<?> game, int seats, Map<Integer, Reason> out, long draws, @Nullable Chain chain) {
    Position<?> position = Position.initial(game, seats, out.keySet());
    return new StepHistory(
        position,
        position.status(),
        AppendOnlyList.empty(),
        0,
        out,
        Map.of(),
        Placings.of(seats).without(out.keySet()),
        draws,
        Map.of(),
        chain);
  }

  /** With one more step, which was taken at this version of the match. */
  StepHistory with(Entry.Stepped entry, EncodedEntry encoded, long version) {
    Position<?> next = position;
    Map<Integer, Reason> gone = out;
    Map<Integer, Long> goneAt = leftAt;
    Chain longer = chain;
    int newHead = head;
    for (Event event : entry.events()) {
      next = next.apply(event);
      newHead++;
      longer =
          longer == null ? null : longer.plus(MatchEvent.json(newHead, event, Viewer.OMNISCIENT));
      if (event.kind().equals(Event.PLAYER_LEFT) && event.seat() != null) {
        gone = plus(gone, event.seat(), Reason.of(event.field("reason").asText()));
        goneAt =
            goneAt.containsKey(event.seat())
                ? goneAt
                : plus(goneAt, event.seat(), version + newHead - head);
      }
    }
    Entry.Timing answer = entry.answer();
    return new StepHistory(
        next,
        next.status(),
        steps.plus(
            new Step(
                encoded,
                version,
                status.turn(),
                head + 1,
                newHead,
                MatchEvent.audiences(entry.events()))),
        newHead,
        gone,
        goneAt,
        gone.size() == out.size() ? placings : placings.without(gone.keySet()),
        entry.input() instanceof Input.Draw ? draws + 1 : draws,
        answer != null && entry.input() instanceof Input.Act act
            ? plus(answers, act.seat(), answer)
            : answers,
        longer);
  }

  /** The first of these steps, folded from the start. */
  StepHistory cut(StepHistory start, int keep) {
    LogReader reader = new LogReader();
    StepHistory history = start;
    for (Step step : steps.from(0).subList(0, keep)) {
      history = history.with(step.entry(reader), step.encoded(), step.version());
    }
    return history;
  }

  List<MatchEvent> eventsAfter(int seq) {
    LogReader reader = new LogReader();
    List<MatchEvent> events = new ArrayList<>();
    for (Step step : steps.from(steps.lastIndexWhere(step -> step.lastSeq() <= seq) + 1)) {
      step.addEvents(seq, () -> step.entry(reader), events);
    }
    return events;
  }

  /** Those of the last step, whose entry is at hand. */
  List<MatchEvent> lastEvents(Entry.Stepped entry) {
    List<MatchEvent> events = new ArrayList<>(entry.events().size());
    steps.from(steps.size() - 1).get(0).addEvents(0, () -> entry, events);
    return events;
  }

  List<Entry.Stepped> entries() {
    LogReader reader = new LogReader();
    return steps.from(0).stream().map(step -> step.entry(reader)).toList();
  }

  /** The index of this seat's last act, or -1. */
  int lastActOf(int seat) {
    LogReader reader = new LogReader();
    return steps.lastIndexWhere(
        step -> step.entry(reader).input() instanceof Input.Act act && act.seat() == seat);
  }

  List<Integer> turnStarts() {
    List<Integer> starts = new ArrayList<>();
    int turn = 0;
    for (Step step : steps.from(0)) {
      if (step.turn() != turn) {
        turn = step.turn();
        starts.add(step.firstSeq());
      }
    }
    return starts;
  }

  static <V> Map<Integer, V> plus(Map<Integer, V> bySeat, int seat, V value) {
    Map<Integer, V> more = new HashMap<>(bySeat);
    more.put(seat, value);
    return Map.copyOf(more);
  }
}
