package parlor.door.line;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.net.Connection;
import parlor.door.net.Outbox;

/**
 * All that one connection is told unasked: its matches, each by a {@link Feed}, and notices. For
 * its loop, but for {@link #post} and {@link #wake}.
 */
final class News {
  static final int MAX_WATCHED = 16;

  /** With more waiting than this, a notice takes the place of those with its key. */
  private static final int MAX_POSTED = 64;

  private final SessionClient client;
  private final Connection connection;
  private final Outbox outbox;
  private final SharedLines lines;
  private final Map<Place, Feed> playing = new LinkedHashMap<>(4);
  private final Map<Long, Feed> watched = new LinkedHashMap<>(2);
  private final Queue<Session.Posted> posted = new ConcurrentLinkedQueue<>();
  private Set<Feature> features = Set.of();
  private @Nullable Session session;
  private List<Place> places = List.of();
  private Received received = Received.UNKNOWN;
  private boolean closed;

  News(SessionClient client, Connection connection, Outbox outbox, SharedLines lines) {
    this.client = client;
    this.connection = connection;
    this.outbox = outbox;
    this.lines = lines;
  }

  SharedLines lines() {
    return lines;
  }

  String baseUrl() {
    return client.caller().baseUrl();
  }

  void setFeatures(Set<Feature> wanted) {
    features = wanted;
  }

  boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** From now on it tells this session's matches, from where the client is known to stand. */
  void resume(Session own, Received known) {
    session = own;
    received = known;
  }

  Optional<Session> session() {
    return Optional.ofNullable(session);
  }

  /** Has {@link #tell} called on the loop, between two requests. */
  void wake() {
    client.wake();
  }

  void post(Session.Posted notice) {
    if (posted.size() >= MAX_POSTED) {
      posted.removeIf(earlier -> earlier.notice().key().equals(notice.notice().key()));
    }
    posted.add(notice);
    wake();
  }

  /** Sends all that is new: each notice after the matches that began before it, then the rest. */
  void tell() {
    if (session == null || !session.isHeldBy(client)) {
      return;
    }
    // Read first, so that what led up to a new match is told before it.
    List<Place> now = session.places();
    boolean changed = !now.equals(places);
    if (changed) {
      places = now;
      playing.entrySet().removeIf(own -> !now.contains(own.getKey()) && release(own.getValue()));
    }
    playing.values().forEach(Feed::catchUp);
    for (Session.Posted next = posted.poll(); next != null; next = posted.poll()) {
      for (Place place : now) {
        if (place.party().isArchived() || next.earlier().contains(place)) {
          catchUp(place);
        }
      }
      send(next.notice());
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
    playing.computeIfAbsent(place, unused -> follow(new Feed(this, place, received))).catchUp();
  }

  private static Feed follow(Feed feed) {
    feed.party().follow(feed);
    return feed;
  }

  private static boolean release(Feed feed) {
    feed.party().unfollow(feed);
    return true;
  }

  /** What it has been told by now. */
  Received sent() {
    Map<Long, Received.Cursor> cursors = new HashMap<>();
    playing.values().forEach(feed -> cursors.put(feed.party().id(), feed.cursor()));
    return new Received(cursors, null);
  }

  /** Lets the session forget the matches whose results this client has been sent. */
  void settle(Session own) {
    own.forget(place -> playing.containsKey(place) && playing.get(place).isFinished());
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
    watched.put(party.id(), follow(new Feed(this, party)));
  }

  Optional<Party> watching(long match) {
    return Optional.ofNullable(watched.get(match)).map(Feed::party);
  }

  /** Whether the match was being watched. */
  boolean unwatch(long match) {
    Feed feed = watched.remove(match);
    return feed != null && release(feed);
  }

  void close() {
    closed = true;
    playing.values().forEach(News::release);
    watched.values().forEach(News::release);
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
      show(notice.text());
    }
  }

  /** Sends lines for a person, if the client asked for such. */
  void show(List<String> text) {
    if (has(Feature.TEXT)) {
      text.forEach(line -> outbox.add(Wire.text(line)));
    }
  }
}
