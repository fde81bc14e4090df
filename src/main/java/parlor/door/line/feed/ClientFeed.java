package parlor.door.line.feed;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.door.line.session.FollowedMatch;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.Received;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.session.SessionClient;
import parlor.table.message.TableChange;

/**
 * All that one connection is told unasked: its matches, each by a {@link MatchFeed}, and notices.
 * For its loop, but for {@link #post}.
 */
public final class ClientFeed {
  private static final int MAX_WATCHED = 16;

  /** With more waiting than this, a notice takes the place of those with its key. */
  private static final int MAX_POSTED = 64;

  private final SessionClient client;
  private final ClientOutput output;
  private final SharedLines lines;
  private final Map<SeatBinding, MatchFeed> playing = new LinkedHashMap<>(4);
  private final Map<Long, MatchFeed> watched = new LinkedHashMap<>(2);
  private final Queue<LineSession.Posted> posted = new ConcurrentLinkedQueue<>();
  private @Nullable LineSession session;
  private List<SeatBinding> bindings = List.of();
  private Received received = Received.UNKNOWN;
  private boolean closed;

  public ClientFeed(SessionClient client, ClientOutput output, SharedLines lines) {
    this.client = client;
    this.output = output;
    this.lines = lines;
  }

  /** From now on it tells this session's matches, from where the client is known to stand. */
  public void resume(LineSession own, Received known) {
    session = own;
    received = known;
    own.kept().stream()
        .filter(notice -> !known.notices().contains(notice) && !posted.contains(notice))
        .forEach(posted::add);
  }

  public Optional<LineSession> session() {
    return Optional.ofNullable(session);
  }

  /** The notice is sent with the next {@link #tell}. */
  public void post(LineSession.Posted notice) {
    if (posted.size() >= MAX_POSTED) {
      posted.removeIf(earlier -> earlier.notice().key().equals(notice.notice().key()));
    }
    posted.add(notice);
  }

  /**
   * Sends all that is new: each notice after the matches that began before it, then the rest.
   *
   * @param latest the last change since the call before, whose events need no decoding
   */
  public void tell(@Nullable TableChange latest) {
    if (session == null || !session.isHeldBy(client)) {
      return;
    }
    // Read first, so that what led up to a new match is told before it.
    List<SeatBinding> now = session.bindings();
    boolean changed = !now.equals(bindings);
    if (changed) {
      bindings = now;
      playing.keySet().retainAll(now);
    }
    playing.values().forEach(feed -> feed.catchUp(latest));
    if (changed || !posted.isEmpty()) {
      tellInOrder(now, latest);
    }
    // A person could not tell their own board from those that they watch.
    if (changed && output.speaksWords() && session.playing().isPresent()) {
      unwatchAll();
    }
    if (!watched.isEmpty()) {
      watched.values().forEach(feed -> feed.catchUp(latest));
      watched
          .values()
          .removeIf(feed -> feed.isFinished() && feed.followed().removeSpectator(client));
    }
  }

  private void tellInOrder(List<SeatBinding> matches, @Nullable TableChange latest) {
    List<LineSession.Posted> due = new ArrayList<>();
    for (LineSession.Posted next = posted.poll(); next != null; next = posted.poll()) {
      due.add(next);
    }
    for (SeatBinding binding : matches) {
      for (Iterator<LineSession.Posted> rest = due.iterator(); rest.hasNext(); ) {
        LineSession.Posted next = rest.next();
        if (next.precedes().test(binding.followed())) {
          output.send(next.notice());
          rest.remove();
        }
      }
      catchUp(binding, latest);
    }
    due.forEach(next -> output.send(next.notice()));
  }

  private void catchUp(SeatBinding binding, @Nullable TableChange latest) {
    playing
        .computeIfAbsent(binding, unused -> new MatchFeed(output, lines, binding, received))
        .catchUp(latest);
  }

  /** What it has been told by now. */
  public Received sent() {
    Map<Long, Received.Cursor> cursors = new HashMap<>();
    playing.values().forEach(feed -> cursors.put(feed.followed().id(), feed.cursor()));
    List<LineSession.Posted> kept = session == null ? List.of() : session.kept();
    return new Received(
        cursors, kept.stream().filter(notice -> !posted.contains(notice)).toList(), null);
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
    followed.addSpectator(client);
    watched.put(followed.id(), new MatchFeed(output, lines, followed));
  }

  public Optional<FollowedMatch> watching(long match) {
    return Optional.ofNullable(watched.get(match)).map(MatchFeed::followed);
  }

  /** Whether the match was being watched. */
  public boolean unwatch(long match) {
    MatchFeed feed = watched.remove(match);
    return feed != null && feed.followed().removeSpectator(client);
  }

  public void close() {
    closed = true;
    unwatchAll();
  }

  /** The ids of the matches that it watches. */
  public List<Long> watchedIds() {
    return List.copyOf(watched.keySet());
  }

  private void unwatchAll() {
    watched.values().forEach(feed -> feed.followed().removeSpectator(client));
    watched.clear();
  }
}
