package parlor.door.spectate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Time;
import parlor.door.net.Connection;

/**
 * The sessions of one I/O thread. It adds all the news that has come to their rings, then writes
 * each socket once. For its loop, but for {@link #inbox}, {@link #wake}, {@link #follows} and
 * {@link #hasWallReader}.
 */
final class Hub {
  /** After this much news the sockets are written, however much more has come. */
  private static final int NEWS_PER_TURN = 256;

  /**
   * With more news waiting than this, the thread cannot write as fast as the tables play. Whoever
   * is then sent a frame overflows, which sheds the crowds that cause it.
   */
  static final int MAX_BACKLOG = 50_000;

  /** What all hubs share. */
  record Shared(Streams.Settings settings, Time time, Registry registry, Feed feed, Wall wall) {}

  private final Executor loop;
  private final Shared shared;
  private final Queue<News> inbox = new LinkedBlockingQueue<>();
  private final AtomicBoolean awake = new AtomicBoolean();
  private final Audiences audiences = new Audiences();
  private final Deadlines<Outlet> connected;
  private final Deadlines<Session> inGrace;
  private final Map<String, Set<Session>> inGraceByAddress = new HashMap<>();
  private final List<Outlet> toFlush = new ArrayList<>();
  private final Set<Outlet> owedWidgets = new LinkedHashSet<>();
  private volatile boolean hasWallReader;
  private long bursts;
  private boolean swamped;

  Hub(Executor loop, Shared shared) {
    this.loop = loop;
    this.shared = shared;
    connected = new Deadlines<>(shared.settings().keepAlive(), shared.time(), loop, this::ping);
    inGrace = new Deadlines<>(shared.settings().resumeGrace(), shared.time(), loop, this::expire);
  }

  Queue<News> inbox() {
    return inbox;
  }

  void wake() {
    if (awake.compareAndSet(false, true)) {
      loop.execute(this::turn);
    }
  }

  boolean follows(News.Burst burst) {
    return audiences.hasAny(burst.focusTopic())
        || (!burst.overview().isEmpty()
            && burst.overviewTopics().stream().anyMatch(audiences::hasAny));
  }

  boolean hasWallReader() {
    return hasWallReader;
  }

  private void turn() {
    awake.set(false);
    try {
      for (int taken = 0; taken < NEWS_PER_TURN && !inbox.isEmpty(); taken++) {
        News news = inbox.remove();
        swamped = inbox.size() > MAX_BACKLOG;
        if (news instanceof News.Burst burst) {
          deliver(burst);
        } else if (news instanceof News.Widgets widgets) {
          deliver(widgets);
        } else if (news instanceof News.Order order) {
          order.work().accept(this);
        }
      }
    } finally {
      toFlush.forEach(Outlet::flush);
      toFlush.clear();
      if (!inbox.isEmpty()) {
        wake();
      }
    }
  }

  private void deliver(News.Burst burst) {
    bursts++;
    for (Session session : audiences.of(burst.focusTopic())) {
      sendOnce(session, burst.all());
    }
    if (!burst.overview().isEmpty()) {
      for (String topic : burst.overviewTopics()) {
        audiences.of(topic).forEach(session -> sendOnce(session, burst.overview()));
      }
    }
    if (burst.closes()) {
      for (String topic : List.of(burst.focusTopic(), burst.table())) {
        List.copyOf(audiences.of(topic)).forEach(session -> forget(session, burst.table()));
      }
    }
  }

  /** Delivers a burst that a session missed on its way here. */
  void catchUp(Session session, News.Burst burst) {
    if (session.subscriptions.topics().contains(burst.focusTopic())) {
      send(session, burst.all());
    } else if (session.subscriptions.followsAny(burst.overviewTopics())) {
      send(session, burst.overview());
    }
    if (burst.closes()) {
      forget(session, burst.table());
    }
  }

  private void sendOnce(Session session, List<Frame> frames) {
    if (session.lastBurst != bursts) {
      session.lastBurst = bursts;
      send(session, frames);
    }
  }

  void send(Session session, List<Frame> frames) {
    Outlet outlet = session.outlet;
    boolean overflows = false;
    for (int i = 0; i < frames.size(); i++) {
      if (outlet != null && !session.closed && !overflows) {
        overflows = swamped || !outlet.makeRoom();
      }
      session.ring.add(frames.get(i));
    }
    if (outlet != null && overflows) {
      refuseRequests(session);
      outlet.overflow();
    } else if (outlet != null) {
      flushSoon(outlet);
    }
  }

  private void deliver(News.Widgets widgets) {
    for (News.Introduction introduction : widgets.introductions()) {
      if (connected.items().contains(introduction.outlet())) {
        owe(introduction.outlet(), introduction.cells());
      }
    }
    widgets
        .changed()
        .forEach(
            (topic, cells) -> audiences.of(topic).forEach(session -> owe(session.outlet, cells)));
    hasWallReader = askWallReaders();
    owedWidgets.removeIf(outlet -> !outlet.allowWidgets(widgets.resting()));
    owedWidgets.forEach(this::flushSoon);
  }

  /** Each is asked, since each answers for the time since it last was. */
  private boolean askWallReaders() {
    boolean any = false;
    for (Session session : audiences.of(Topics.ALL_PUBLIC)) {
      any |= session.outlet != null && session.outlet.isReading();
    }
    return any;
  }

  private void owe(@Nullable Outlet outlet, Cells cells) {
    if (outlet != null && outlet.addWidgets(cells)) {
      owedWidgets.add(outlet);
    }
  }

  private void flushSoon(Outlet outlet) {
    if (outlet.wantFlush()) {
      toFlush.add(outlet);
    }
  }

  private void ping(Outlet outlet) {
    connected.add(outlet);
    outlet.ping();
  }

  /** Changes a session's subscriptions, and with them what this hub and the feed follow. */
  void change(Session session, Consumer<Subscriptions> change) {
    Set<String> before = session.subscriptions.topics();
    change.accept(session.subscriptions);
    Set<String> after = session.subscriptions.topics();
    for (String topic : after) {
      if (!before.contains(topic)) {
        shared.feed().follow(topic);
        audiences.add(topic, session);
        introduce(session, Set.of(topic));
      }
    }
    for (String topic : before) {
      if (!after.contains(topic)) {
        audiences.remove(topic, session);
        shared.feed().unfollow(topic);
      }
    }
  }

  /** Has the next flush bring the session every widget of these topics. */
  void introduce(Session session, Set<String> topics) {
    List<String> overviews = topics.stream().filter(topic -> !Topics.isFocus(topic)).toList();
    if (session.outlet != null && !overviews.isEmpty()) {
      hasWallReader |= overviews.contains(Topics.ALL_PUBLIC);
      shared.wall().introduce(session.outlet, overviews);
    }
  }

  private void forget(Session session, String table) {
    change(session, subscriptions -> subscriptions.forget(table));
  }

  void connect(Session session, Connection connection, byte @Nullable [] hello, long sentId) {
    Outlet outlet = new Outlet(session, connection, hello, sentId, this::lost);
    session.outlet = outlet;
    session.address = connection.address();
    connected.add(outlet);
    // Widgets have no ids, so there is no telling which of them an earlier connection got.
    introduce(session, session.subscriptions.topics());
    connection.attach(outlet);
  }

  /** Takes in a session that another connection had. */
  void adopt(Session session) {
    session.lastBurst = bursts;
    session.subscriptions.topics().forEach(topic -> audiences.add(topic, session));
  }

  /** Lets go of a session that is about to get another connection, here or on another hub. */
  void giveUp(Session session) {
    disconnect(session);
    session.subscriptions.topics().forEach(topic -> audiences.remove(topic, session));
  }

  private void lost(Session session) {
    if (session.closed) {
      close(session);
      return;
    }
    disconnect(session);
    while (!shared.registry().graceBegan(session)) {
      // The oldest of its own address makes room, so that a client which keeps dropping ends no
      // other's.
      Set<Session> waiting =
          inGraceByAddress.getOrDefault(
              session.address, shared.registry().isGraceFull() ? inGrace.items() : Set.of());
      if (waiting.isEmpty()) {
        close(session);
        return;
      }
      close(waiting.iterator().next());
    }
    inGrace.add(session);
    inGraceByAddress.computeIfAbsent(session.address, unused -> new LinkedHashSet<>()).add(session);
  }

  private void expire(Session session) {
    endGrace(session);
    close(session);
  }

  private void endGrace(Session session) {
    shared.registry().graceEnded(session);
    inGraceByAddress.computeIfPresent(
        session.address, (address, own) -> own.remove(session) && own.isEmpty() ? null : own);
  }

  void close(Session session) {
    refuseRequests(session);
    disconnect(session);
    change(session, Subscriptions::clear);
  }

  private void refuseRequests(Session session) {
    session.closed = true;
    shared.registry().remove(session);
  }

  private void disconnect(Session session) {
    if (inGrace.remove(session)) {
      endGrace(session);
    }
    Outlet outlet = session.outlet;
    if (outlet != null) {
      session.outlet = null;
      connected.remove(outlet);
      owedWidgets.remove(outlet);
      outlet.release();
    }
  }

  /** Ends every stream, because the server stops. */
  CompletableFuture<Void> endAll() {
    return CompletableFuture.runAsync(() -> connected.items().forEach(Outlet::release), loop);
  }
}
