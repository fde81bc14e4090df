package parlor.door.line.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.List;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.door.line.session.LineSessions;
import parlor.door.line.wire.Examples;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.lobby.Queues;

/** Words what happens in a lobby, once for all who are in it. */
public record LobbyNotices(LineSessions sessions, HiddenNames hiddenNames)
    implements Queues.Listener {
  private static final String UPDATE = "lobby.update";
  private static final String COUNTDOWN = "lobby.countdown";

  @Override
  public void changed(Queues.Attendance attendance, List<Queues.Member> members) {
    ObjectNode data = Json.object();
    hiddenNames.shown(attendance.players()).forEach(data.putArray("players")::add);
    hiddenNames.shown(attendance.ready()).forEach(data.putArray("ready")::add);
    byte[] line =
        LineEncoder.event(UPDATE, data.put("min", attendance.min()).put("max", attendance.max()));
    String count =
        "In the lobby: "
            + attendance.players().size()
            + ". Ready: "
            + attendance.ready().size()
            + ". A match needs "
            + attendance.min()
            + ".";
    int missing = attendance.min() - attendance.ready().size();
    List<String> waiting =
        missing < 1
            ? List.of()
            : List.of(
                "Waiting for %d more %s. To stop, type: leave"
                    .formatted(missing, missing == 1 ? "player" : "players"));
    Notice toReady = new Notice(UPDATE, line, List.of(count), waiting);
    Notice toOthers =
        new Notice(
            UPDATE,
            line,
            List.of(count + " When you are ready:", TextScreen.toType(Examples.READY)),
            List.of());
    for (Queues.Member member : members) {
      post(member, attendance.ready().contains(member.player().name()) ? toReady : toOthers);
    }
  }

  @Override
  public void countdown(Duration left, List<Queues.Member> members) {
    long seconds = LineEncoder.seconds(left);
    Notice notice =
        new Notice(
            COUNTDOWN,
            LineEncoder.event(COUNTDOWN, Json.object().put("seconds", seconds)),
            List.of("The match starts in " + seconds + " s, with all who are ready by then."));
    members.forEach(member -> post(member, notice));
  }

  private void post(Queues.Member member, Notice notice) {
    sessions.ofPlayer(member.player().id()).ifPresent(session -> session.post(notice));
  }
}
