package parlor.door.line.feed;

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
import parlor.door.line.session.FollowedMatch;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.Received;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.session.SessionClient;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.net.socket.Connection;
import parlor.net.socket.Outbox;

/**
 * All that one connection is told unasked: its matches, each by a {@link MatchFeed}, and notices.
 * For its loop, but for {@link #post} and {@link #wake}.
 */
public final class ClientFeed {
  public static final int MAX_WATCHED = 16;

  /** With more waiting than this, a notice takes the place of those with its key. */
  private static final int MAX_POSTED = 64;

  private final SessionClient client;
  private final Connection connection;
  private final Outbox outbox;
  private final SharedLines lines;
  private final Map<SeatBinding, MatchFeed> playing = new LinkedHashMap<>(4);
  private final Map<Long, MatchFeed> watched = new LinkedHashMap<>(2);
  private final Queue<LineSession.Posted> posted = new ConcurrentLinkedQueue<>();
  private Set<Feature> features = Set.of();
  private @Nullable LineSession session;
  private List<SeatBinding> bindings = List.of();
  private Received received = Received.UNKNOWN;
  private boolean closed;

  public ClientFeed(SessionClient client, Connection connection, Outbox outbox, SharedLines lines) {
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

  public void setFeatures(Set<Feature> wanted) {
    features = wanted;
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  /** From now on it tells this session's matches, from where the client is known to stand. */
  public void resume(LineSession own, Received known) {
    session = own;
    received = known;
  }

  public Optional<LineSession> session() {
    return Optional.ofNullable(session);
  }

  /** Has {@link #tell} called on the loop, between two requests. */
  void wake() {
    client.wake();
  }

  public void post(LineSession.Posted notice) {
    if (posted.size() >= MAX_POSTED) {
      posted.removeIf(earlier -> earlier.notice().key().equals(notice.notice().key()));
    }
    posted.add(notice);
    wake();
  }

  /** Sends all that is new: each notice after the matches that began before it, then the rest. */
  public void tell() {
    if (session == null || !session.isHeldBy(client)) {
      return;
    }
    // Read first, so that what led up to a new match is told before it.
    List<SeatBinding> now = session.bindings();
    boolean changed = !now.equals(bindings);
    if (changed) {
      bindings = now;
      playing.entrySet().removeIf(own -> !now.contains(own.getKey()) && release(own.getValue()));
    }
    playing.values().forEach(MatchFeed::catchUp);
    for (LineSession.Posted next = posted.poll(); next != null; next = posted.poll()) {
      for (SeatBinding binding : now) {
        if (binding.followed().isArchived() || next.earlier().contains(binding)) {
          catchUp(binding);
        }
      }
      send(next.notice());
    }
    if (changed) {
      now.forEach(this::catchUp);
    }
    if (!watched.isEmpty()) {
      watched.values().forEach(MatchFeed::catchUp);
      watched.values().removeIf(feed -> feed.isFinished() && release(feed));
    }
  }

  private void catchUp(SeatBinding binding) {
    playing
        .computeIfAbsent(binding, unused -> follow(new MatchFeed(this, binding, received)))
        .catchUp();
  }

  private static MatchFeed follow(MatchFeed feed) {
    feed.followed().follow(feed);
    return feed;
  }

  private static boolean release(MatchFeed feed) {
    feed.followed().unfollow(feed);
    return true;
  }

  /** What it has been told by now. */
  public Received sent() {
    Map<Long, Received.Cursor> cursors = new HashMap<>();
    playing.values().forEach(feed -> cursors.put(feed.followed().id(), feed.cursor()));
    return new Received(cursors, null);
  }

  /** Lets the session forget the matches whose results this client has been sent. */
  public void settle(LineSession own) {
    own.forget(binding -> playing.containsKey(binding) && playing.get(binding).isFinished());
  }

  public void watch(FollowedMatch followed) {
    if (closed || watched.containsKey(followed.id())) {
      return;
    }
    if (watched.size() == MAX_WATCHED) {
      throw new Refusal(
          Code.CONFLICT,
          "A connection watches " + MAX_WATCHED + " matches at most. Send game.unwatch for one.");
    }
    watched.put(followed.id(), follow(new MatchFeed(this, followed)));
  }

  public Optional<FollowedMatch> watching(long match) {
    return Optional.ofNullable(watched.get(match)).map(MatchFeed::followed);
  }

  /** Whether the match was being watched. */
  public boolean unwatch(long match) {
    MatchFeed feed = watched.remove(match);
    return feed != null && release(feed);
  }

  public void close() {
    closed = true;
    playing.values().forEach(ClientFeed::release);
    watched.values().forEach(ClientFeed::release);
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
  public void show(List<String> text) {
    if (has(Feature.TEXT)) {
      text.forEach(line -> outbox.add(LineEncoder.text(line)));
    }
  }
}
