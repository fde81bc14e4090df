package parlor.door.spectate;

import java.util.List;
import parlor.table.Change;
import parlor.table.Ids;
import parlor.table.Match;
import parlor.table.Standing;
import parlor.table.Watcher;

/** Turns what tables do into bursts, if anyone follows them. It runs on each table's mailbox. */
final class Announcer implements Watcher {
  private final Feed feed;
  private final Wall wall;
  private final SnapshotRequests requests;

  Announcer(Feed feed, Wall wall, SnapshotRequests requests) {
    this.requests = requests;
    this.feed = feed;
    this.wall = wall;
  }

  @Override
  public void changed(Change change) {
    if (feed.isIdle()) {
      return;
    }
    List<String> overviews = Topics.overviewOf(change.match());
    String table = Ids.table(change.after().table());
    String focus = Topics.focusOn(table);
    boolean inOverview = overviews.stream().anyMatch(feed::isFollowed);
    boolean inFocus = feed.isFollowed(focus);
    if (inOverview) {
      wall.changed(change.after().table());
    }
    List<Frame> frames = inFocus || inOverview ? Frames.of(change, inFocus) : List.of();
    if (!frames.isEmpty()) {
      List<Frame> brief = frames.stream().filter(frame -> frame.type().isInOverview()).toList();
      feed.publish(new News.Burst(table, focus, frames, overviews, brief, false));
    }
  }

  @Override
  public void announced(Standing standing) {
    requests.answer(standing);
  }

  @Override
  public void closed(Standing standing) {
    wall.closed(standing.table());
    Match match = standing.match();
    List<String> overviews = Topics.overviewOf(match);
    String id = Ids.table(standing.table());
    String focus = Topics.focusOn(id);
    if (feed.isFollowed(focus) || overviews.stream().anyMatch(feed::isFollowed)) {
      List<Frame> last = List.of(Frames.closed(match));
      feed.publish(new News.Burst(id, focus, last, overviews, last, true));
    }
  }
}
