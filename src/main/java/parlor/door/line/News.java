package parlor.door.line;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.net.Connection;
import parlor.door.net.Outbox;

/** The events of one connection: its matches, and notices. For its loop, but for {@link #post}. */
final class News {
  static final int MAX_WATCHED = 16;

  /** With more waiting than this, a notice takes the place of those with its key. */
  private static final int MAX_POSTED = 64;

  /** A notice, with the matches that its session had by then, which are told first. */
  record Posted(Notice notice, List<Place> earlier) {}

  private final Client client;
  private final Connection connection;
  private final Outbox outbox;
  private final SharedLines lines;
  private final Map<Place, Feed> playing = new LinkedHashMap<>(4);
  private final Map<Long, Feed> watched = new LinkedHashMap<>(2);
  private final Queue<Posted> posted = new ConcurrentLinkedQueue<>();
  private List<Place> places = List.of();
  private Received received = Received.UNKNOWN;
  private boolean closed;

  News(Client client, Connection connection, Outbox outbox, SharedLines lines) {
    this.client = client;
    this.connection = connection;
    this.outbox = outbox;
    this.lines = lines;
  }

  SharedLines lines() {
    return lines;
  }

  /** Has a notice sent between two requests. For any thread. */
  void post(Posted news) {
    if (posted.size() >= MAX_POSTED) {
      posted.removeIf(earlier -> earlier.notice().key().equals(news.notice().key()));
    }
    posted.add(news);
    client.wake();
  }

  /** Sets what the client had been told when it came. */
  void resume(Received known) {
    received = known;
  }

  /** What it has been told by now. */
  Received sent() {
    Map<Long, Feed.Cursor> cursors = new HashMap<>();
    playing.values().forEach(feed -> cursors.put(feed.party().id(), feed.cursor()));
    return new Received(cursors, null);
  }

  /** Sends all that is new: each notice after the matches that began before it, then the rest. */
  void tell() {
    Session session = client.session().filter(own -> own.isHeldBy(client)).orElse(null);
    if (session == null) {
      return;
    }
    // Read first, so that what led up to a new match is told before it.
    List<Place> now = session.places();
    boolean changed = !now.equals(places);
    if (changed) {
      places = now;
      playing.keySet().retainAll(now);
    }
    playing.values().forEach(Feed::catchUp);
    for (Posted news = posted.poll(); news != null; news = posted.poll()) {
      for (Place place : now) {
        if (place.party().isArchived() || news.earlier().contains(place)) {
          catchUp(place);
        }
      }
      send(news.notice());
    }
    if (changed) {
      now.forEach(this::catchUp);
    }
    if (!watched.isEmpty()) {
      watched.values().forEach(Feed::catchUp);
      watched.values().removeIf(feed -> feed.isFinished() && release(feed));
    }
  }

  private void catchUp(Place place) {
    playing.computeIfAbsent(place, unused -> new Feed(client, place, received)).catchUp();
  }

  /** Lets the session forget the matches whose results this client has been sent. */
  void settle(Session session) {
    session.forget(place -> playing.containsKey(place) && playing.get(place).isFinished());
  }

  void watch(Party party) {
    if (closed || watched.containsKey(party.id())) {
      return;
    }
    if (watched.size() == MAX_WATCHED) {
      throw new Refusal(
          Code.CONFLICT,
          "A connection watches " + MAX_WATCHED + " matches at most. Send game.unwatch for one.");
    }
    party.watchers().add(client);
    watched.put(party.id(), new Feed(client, party));
  }

  Optional<Party> watching(long match) {
    return Optional.ofNullable(watched.get(match)).map(Feed::party);
  }

  /** Whether the match was being watched. */
  boolean unwatch(long match) {
    Feed feed = watched.remove(match);
    return feed != null && release(feed);
  }

  private boolean release(Feed feed) {
    return feed.party().watchers().remove(client);
  }

  void close() {
    closed = true;
    watched.values().forEach(this::release);
    watched.clear();
  }

  void send(byte[] line) {
    outbox.add(line);
  }

  void sendAll(Iterator<byte[]> run) {
    outbox.addAll(run);
  }

  void send(Notice notice) {
    if (connection.isBackedUp()) {
      outbox.replace(notice.key(), notice.line());
    } else {
      outbox.add(notice.line());
      client.show(notice.text());
    }
  }
}
