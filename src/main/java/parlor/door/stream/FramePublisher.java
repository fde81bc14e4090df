package parlor.door.stream;

import java.util.List;
import parlor.door.stream.frame.Frame;
import parlor.door.stream.frame.Frames;
import parlor.match.Ids;
import parlor.match.Match;
import parlor.table.message.TableChange;
import parlor.table.message.TableListener;
import parlor.table.message.TableSnapshot;

/** Turns what tables do into bursts, if anyone follows them. It runs on each table's mailbox. */
final class FramePublisher implements TableListener {
  private final Broadcaster broadcaster;
  private final WallWidgets wall;
  private final SnapshotRequests requests;

  FramePublisher(Broadcaster broadcaster, WallWidgets wall, SnapshotRequests requests) {
    this.requests = requests;
    this.broadcaster = broadcaster;
    this.wall = wall;
  }

  @Override
  public void changed(TableChange change) {
    if (broadcaster.isIdle()) {
      return;
    }
    List<String> overviews = Topics.overviewOf(change.match());
    String table = Ids.table(change.after().table());
    String focus = Topics.focusOn(table);
    boolean inOverview = overviews.stream().anyMatch(broadcaster::isFollowed);
    boolean inFocus = broadcaster.isFollowed(focus);
    if (inOverview) {
      wall.changed(change.after().table());
    }
    List<Frame> frames = inFocus || inOverview ? Frames.of(change, inFocus) : List.of();
    if (!frames.isEmpty()) {
      List<Frame> brief = frames.stream().filter(frame -> frame.type().isInOverview()).toList();
      broadcaster.publish(new HubMessage.Burst(table, focus, frames, overviews, brief, false));
    }
  }

  @Override
  public void clocksChanged(TableSnapshot snapshot) {
    String table = Ids.table(snapshot.table());
    String focus = Topics.focusOn(table);
    List<Frame> frames = broadcaster.isFollowed(focus) ? Frames.clocks(snapshot) : List.of();
    if (!frames.isEmpty()) {
      broadcaster.publish(new HubMessage.Burst(table, focus, frames, List.of(), List.of(), false));
    }
  }

  @Override
  public void announced(TableSnapshot snapshot) {
    requests.answer(snapshot);
  }

  @Override
  public void closed(TableSnapshot snapshot) {
    wall.closed(snapshot.table());
    Match match = snapshot.match();
    List<String> overviews = Topics.overviewOf(match);
    String id = Ids.table(snapshot.table());
    String focus = Topics.focusOn(id);
    if (broadcaster.isFollowed(focus) || overviews.stream().anyMatch(broadcaster::isFollowed)) {
      List<Frame> last = List.of(Frames.closed(match));
      broadcaster.publish(new HubMessage.Burst(id, focus, last, overviews, last, true));
    }
  }
}
