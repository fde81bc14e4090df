package parlor.door.stream;

import java.time.Duration;
import java.util.List;
import parlor.door.stream.frame.Frames;
import parlor.lobby.Matchmaking;
import parlor.lobby.Queues;
import parlor.match.Match;
import parlor.match.Player;
import parlor.play.PlayService;
import parlor.table.message.TableChange;
import parlor.table.message.TableListener;
import parlor.table.message.TableSnapshot;

/**
 * Tells the sessions that follow a player that the player's matches, offers or wait have changed.
 * The frame says no more, so it is small however many there are. For any thread.
 */
record ActivityPublisher(Broadcaster broadcaster) implements TableListener, Queues.Listener {
  void follow(PlayService play, Matchmaking matchmaking) {
    play.follow(this);
    matchmaking.queues().listen(this);
    matchmaking.leases().onEnd(this::tell);
    matchmaking.offers().listen(offer -> offer.people().forEach(this::tell));
  }

  @Override
  public void changed(TableChange change) {
    if (broadcaster.isIdle()) {
      return;
    }
    List<Player> seats = change.match().seats();
    for (int seat = 0; seat < seats.size(); seat++) {
      if (concerns(change, seat)) {
        tell(seats.get(seat));
      }
    }
  }

  private static boolean concerns(TableChange change, int seat) {
    Match now = change.match();
    if (change.before() == null || change.started() || !now.isLive()) {
      return true;
    }
    Match before = change.before().match();
    return !before.questionOf(seat).equals(now.questionOf(seat))
        || before.isOverFor(seat) != now.isOverFor(seat);
  }

  @Override
  public void closed(TableSnapshot last) {
    if (!last.isDone()) {
      last.match().seats().forEach(this::tell);
    }
  }

  @Override
  public void changed(Queues.Attendance attendance, List<Queues.Member> members) {
    members.forEach(member -> tell(member.player()));
  }

  @Override
  public void countdown(Duration left, List<Queues.Member> members) {
    members.forEach(member -> tell(member.player()));
  }

  private void tell(Player player) {
    for (String key : player.isHouse() ? List.<String>of() : player.keys()) {
      String name = Topics.activityOf(key);
      String topic = Topics.focusOn(name);
      if (broadcaster.isFollowed(topic)) {
        broadcaster.publish(
            new HubMessage.Burst(
                name, topic, List.of(Frames.activity(key)), List.of(), List.of(), false));
      }
    }
  }
}
