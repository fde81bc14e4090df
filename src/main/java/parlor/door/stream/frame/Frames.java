package parlor.door.stream.frame;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import parlor.base.Json;
import parlor.door.json.TableJson;
import parlor.game.Status;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.match.MatchEvent;
import parlor.match.Outcome;
import parlor.match.Question;
import parlor.match.Series;
import parlor.match.Views;
import parlor.table.message.TableChange;
import parlor.table.message.TableSnapshot;

/** Says what happens at a table in frames, as its spectators may know it. */
public final class Frames {
  private Frames() {}

  /** The frames of one change, in order. Without {@code focus}, only those of the overview. */
  public static List<Frame> of(TableChange change, boolean focus) {
    TableSnapshot now = change.after();
    Match match = now.match();
    List<Frame> frames = new ArrayList<>(2);
    if (change.started()) {
      addTableState(frames, now);
      frames.add(matchStart(match));
    }
    if (focus) {
      addPlay(frames, change);
    }
    match.outcome().ifPresent(outcome -> addEnd(frames, now, outcome));
    return frames;
  }

  private static void addPlay(List<Frame> frames, TableChange change) {
    TableSnapshot now = change.after();
    Match match = now.match();
    if (change.started()) {
      frames.add(snapshot(Frame.Type.SNAPSHOT, now));
    } else if (change.undone() || change.restarted()) {
      frames.add(snapshot(Frame.Type.REWIND, now));
    } else {
      List<MatchEvent> events = change.events();
      if (events.isEmpty()) {
        return;
      }
      for (MatchEvent event : events) {
        ObjectNode body = TableJson.event(match, event, match.spectator());
        frames.add(new Frame(Frame.Type.EVENT, match, event.seq(), body));
      }
    }
    addDecisions(frames, now);
  }

  /** What a focus subscriber is sent first. */
  static List<Frame> joining(TableSnapshot now) {
    List<Frame> frames = new ArrayList<>(2);
    if (now.match().isLive()) {
      frames.add(snapshot(Frame.Type.SNAPSHOT, now));
      addDecisions(frames, now);
    }
    return frames;
  }

  public static byte[] hello(String session, ArrayNode newestTables, long total) {
    ObjectNode body = Json.object().put("session", session).set("tables", newestTables);
    return Frame.unnumbered("hello", body.put("total", Math.max(total, newestTables.size())));
  }

  public static Frame activity(String key) {
    return new Frame(Frame.Type.ACTIVITY, Json.object().put("key", key));
  }

  public static byte[] overflow(long dropped) {
    return Frame.unnumbered("overflow", Json.object().put("dropped", dropped));
  }

  /** Says which clocks stand now, in a match that shows any. */
  public static List<Frame> clocks(TableSnapshot now) {
    return now.clocks().shown() == null
        ? List.of()
        : List.of(atHead(Frame.Type.CLOCKS, now.match(), withClocks(Json.object(), now)));
  }

  public static Frame closed(Match match) {
    return atHead(Frame.Type.TABLE_CLOSED, match, Json.object());
  }

  public static byte[] widget(TableSnapshot now) {
    Match match = now.match();
    Status status = match.status();
    ObjectNode body =
        Json.object()
            .put("game", match.plan().game())
            .put("turn", status.turn())
            .put("phase", match.isOver() ? "over" : status.phase())
            .put("active", status.active());
    ArrayNode lost = body.putArray("lost");
    IntStream.range(0, match.seats().size()).forEach(seat -> lost.add(match.hasLost(seat)));
    List<MatchEvent> last = match.eventsAfter(match.head() - 1);
    body.put("last", last.isEmpty() ? "" : last.get(0).line(match.names()))
        .put("state", now.state().word());
    match.names().forEach(body.putArray("seat_names")::add);
    if (match.plan().isPrivate()) {
      body.put("private", true);
    }
    body.set("board", match.game().withBoardData(match.position().view(match.spectator())));
    return Frame.unnumbered("widget", match, body);
  }

  private static Frame matchStart(Match match) {
    ObjectNode body = Json.object().put("id", Ids.match(match.id()));
    body.put("game", match.plan().game()).set("seats", TableJson.seats(match));
    return atHead(
        Frame.Type.MATCH_START, match, body.put("spectator", match.spectator().visibility()));
  }

  private static Frame snapshot(Frame.Type type, TableSnapshot now) {
    Match match = now.match();
    ObjectNode body = Json.object().put("id", Ids.match(match.id()));
    body.put("game", match.plan().game()).set("view", Views.drawn(match, match.spectator()));
    body.put("head", match.head()).set("seats", TableJson.seats(match));
    match.turnStarts().forEach(body.putArray("turn_starts")::add);
    return atHead(type, match, withClocks(body, now));
  }

  private static void addDecisions(List<Frame> frames, TableSnapshot now) {
    for (Question question : now.match().questions()) {
      ObjectNode body = withClocks(TableJson.question(now.match(), question), now);
      frames.add(atHead(Frame.Type.DECISION, now.match(), body));
    }
  }

  private static ObjectNode withClocks(ObjectNode body, TableSnapshot now) {
    List<Long> clocks = now.clocks().shown();
    if (clocks == null) {
      return body.putNull("clocks");
    }
    clocks.forEach(body.putArray("clocks")::add);
    List<Integer> held = now.heldSeats();
    if (!held.isEmpty()) {
      held.forEach(body.putArray("held")::add);
    }
    return body;
  }

  private static void addEnd(List<Frame> frames, TableSnapshot now, Outcome outcome) {
    frames.add(atHead(Frame.Type.MATCH_END, now.match(), TableJson.result(outcome)));
    if (outcome.halted() == null) {
      addTableState(frames, now);
    } else {
      ObjectNode body = Json.object().put("reason", outcome.halted());
      frames.add(atHead(Frame.Type.TABLE_HALTED, now.match(), body));
    }
  }

  private static void addTableState(List<Frame> frames, TableSnapshot now) {
    if (now.match().plan().isSeries()) {
      ObjectNode body = Json.object().put("state", now.state().word());
      Series.score(now.match()).forEach(body.putArray("score")::add);
      frames.add(atHead(Frame.Type.TABLE_STATE, now.match(), body));
    }
  }

  private static Frame atHead(Frame.Type type, Match match, ObjectNode body) {
    return new Frame(type, match, match.head(), body);
  }
}
