package parlor.door.stream;

import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Puts all news in one order, which every hub sees. So a subscription begins exactly after its
 * snapshot, and a session can move between hubs with no gap and no repeat. For any thread: the lock
 * is held only to add to queues.
 */
final class Broadcaster {
  /**
   * A hub is not woken for bursts that it has no use for, but must throw them away now and then.
   */
  private static final int BURSTS_PER_WAKE = 256;

  private final List<Hub> hubs = new CopyOnWriteArrayList<>();
  private final Map<String, Integer> followers = new ConcurrentHashMap<>();
  private long published;

  void add(Hub hub) {
    hubs.add(hub);
  }

  void follow(String topic) {
    followers.merge(topic, 1, Integer::sum);
  }

  void unfollow(String topic) {
    followers.computeIfPresent(topic, (unused, count) -> count == 1 ? null : count - 1);
  }

  boolean isFollowed(String topic) {
    return followers.containsKey(topic);
  }

  /** Whether {@code *} has followers, of whom none could take a widget at the last flush. */
  boolean isWallStalled() {
    return isFollowed(Topics.ALL_PUBLIC) && hubs.stream().noneMatch(Hub::hasWallReader);
  }

  /** Whether nobody follows anything. */
  boolean isIdle() {
    return followers.isEmpty();
  }

  /** Hands a burst or a widget flush to every hub. */
  void publish(HubMessage message) {
    boolean wakeAll;
    synchronized (this) {
      hubs.forEach(hub -> hub.inbox().add(message));
      wakeAll = ++published % BURSTS_PER_WAKE == 0;
    }
    for (Hub hub : hubs) {
      if (wakeAll || !(message instanceof HubMessage.Burst burst) || hub.follows(burst)) {
        hub.wake();
      }
    }
  }

  /** Runs work on a session's hub, after all that has been published so far. */
  void order(StreamSession session, Consumer<Hub> work) {
    Hub home;
    synchronized (this) {
      home = session.home;
      home.inbox().add(new HubMessage.Order(session, work));
    }
    home.wake();
  }

  /** Ends a session, after all that has been published so far. */
  void close(StreamSession session) {
    order(session, hub -> hub.close(session));
  }

  /**
   * Gives a session to another hub, with all that its present hub has yet to do for it. For the
   * present hub's loop.
   */
  void move(StreamSession session, Hub to, Consumer<Hub> arrival) {
    synchronized (this) {
      to.inbox().add(new HubMessage.Order(session, arrival));
      for (Iterator<HubMessage> left = session.home.inbox().iterator(); left.hasNext(); ) {
        HubMessage message = left.next();
        if (message instanceof HubMessage.Burst burst) {
          to.inbox().add(new HubMessage.Order(session, hub -> hub.catchUp(session, burst)));
        } else if (message instanceof HubMessage.Order order && order.session() == session) {
          to.inbox().add(order);
          left.remove();
        }
      }
      session.home = to;
    }
    to.wake();
  }
}
