package parlor.match;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.game.Event;
import parlor.game.Position;
import parlor.game.Status;
import parlor.game.Viewer;
import parlor.game.display.Choice;

/** A match as one viewer may know it. */
public final class Views {
  /** More legal actions than this are not listed. */
  static final int MAX_OPTIONS = 1_000;

  private Views() {}

  /** The game's own fields, and those that every view has. */
  public static ObjectNode of(Match match, Viewer viewer) {
    return view(match, match.position(), match.out().keySet(), match.outcome(), viewer);
  }

  /** The same with its board data, for a person's screen. */
  public static ObjectNode drawn(Match match, Viewer viewer) {
    return match.game().withBoardData(of(match, viewer));
  }

  /** That view once the events up to this seq had happened. It folds them, so it can take time. */
  public static ObjectNode at(Match match, int seq, Viewer viewer) {
    return from(match, seq, viewer).next();
  }

  /** That one, and then the view after each later event. Each is made as it is asked for. */
  public static Iterator<ObjectNode> from(Match match, int seq, Viewer viewer) {
    if (seq == match.head()) {
      return List.of(drawn(match, viewer)).iterator();
    }
    List<MatchEvent> events = match.eventsAfter(0);
    Set<Integer> out = new HashSet<>(match.outAtStart());
    return new Iterator<>() {
      private Position<?> position = match.startPosition();
      private int folded;
      private int wanted = seq;

      @Override
      public boolean hasNext() {
        return wanted <= match.head();
      }

      private boolean isAmidReply() {
        return folded > 0
            && folded < events.size()
            && match.game().isAppliedLater(events.get(folded - 1).event());
      }

      @Override
      public ObjectNode next() {
        while (folded < wanted || isAmidReply()) {
          Event event = events.get(folded++).event();
          position = position.apply(event);
          if (event.kind().equals(Event.PLAYER_LEFT) && event.seat() != null) {
            out.add(event.seat());
          }
        }
        return wanted++ == match.head()
            ? drawn(match, viewer)
            : match.game().withBoardData(view(match, position, out, Optional.empty(), viewer));
      }
    };
  }

  /** The legal actions of an asked seat, unless there are more than {@link #MAX_OPTIONS}. */
  public static Optional<List<ObjectNode>> options(Match match, int seat) {
    return listed(match.position().options(seat));
  }

  /** The same, as a person chooses among them. */
  public static Optional<List<Choice>> choices(Match match, int seat) {
    return listed(match.position().choices(seat));
  }

  private static <T> Optional<List<T>> listed(Stream<T> all) {
    List<T> first = all.limit(MAX_OPTIONS + 1L).toList();
    return first.size() > MAX_OPTIONS ? Optional.empty() : Optional.of(first);
  }

  /** Every event with its secrets: what a record holds, and what its chain is taken over. */
  public static ArrayNode allEvents(Match match) {
    ArrayNode events = Json.array();
    match.eventsAfter(0).forEach(matchEvent -> events.add(matchEvent.json(Viewer.OMNISCIENT)));
    return events;
  }

  private static ObjectNode view(
      Match match,
      Position<?> position,
      Set<Integer> out,
      Optional<Outcome> outcome,
      Viewer viewer) {
    Integer winner = outcome.map(Outcome::winner).orElse(null);
    List<Integer> ranks = outcome.map(Outcome::ranks).orElse(null);
    return view(position, match.names(), out, ranks, winner, viewer);
  }

  /**
   * With all secrets, of a match that is known only from its record. It is over if it has ranks.
   */
  public static ObjectNode ofRecord(
      Position<?> position,
      List<String> names,
      Set<Integer> out,
      @Nullable List<Integer> ranks,
      @Nullable Integer winner) {
    return position
        .game()
        .withBoardData(view(position, names, out, ranks, winner, Viewer.OMNISCIENT));
  }

  private static ObjectNode view(
      Position<?> position,
      List<String> names,
      Set<Integer> out,
      @Nullable List<Integer> ranks,
      @Nullable Integer winner,
      Viewer viewer) {
    boolean over = ranks != null;
    Status status = position.status();
    ObjectNode view =
        position
            .view(viewer)
            .put("visibility", viewer.visibility())
            .put("turn", status.turn())
            .put("phase", over ? "over" : status.phase())
            .put("active", status.active())
            .put("over", over)
            .put("draw", over && winner == null)
            .put("winner", winner);
    ArrayNode players = view.putArray("players");
    for (int seat = 0; seat < names.size(); seat++) {
      players
          .addObject()
          .put("seat", seat)
          .put("name", names.get(seat))
          .put("lost", out.contains(seat) || (ranks != null && ranks.get(seat) > 1));
    }
    return view;
  }
}
