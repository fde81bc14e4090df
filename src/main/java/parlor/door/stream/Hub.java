package parlor.door.stream;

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
import parlor.base.concurrent.Deadlines;
import parlor.door.stream.frame.Frame;
import parlor.net.socket.Connection;

/**
 * The sessions of one I/O thread. It adds all the news that has come to their rings, then writes
 * each socket once. For its loop, but for {@link #inbox}, {@link #wake}, {@link #follows} and
 * {@link #hasWallReader}.
 */
final class Hub {
  /** After this much news the sockets are written, however much more has come. */
  private static final int MESSAGES_PER_TURN = 256;

  /**
   * With more news waiting than this, the thread cannot write as fast as the tables play. Whoever
   * is then sent a frame overflows, which sheds the crowds that cause it.
   */
  static final int MAX_BACKLOG = 50_000;

  /** What all hubs share. */
  record Shared(
      StreamDoor.Settings settings,
      Time time,
      StreamSessions sessions,
      Broadcaster broadcaster,
      WallWidgets wall) {}

  private final Executor loop;
  private final Shared shared;
  private final Queue<HubMessage> inbox = new LinkedBlockingQueue<>();
  private final AtomicBoolean awake = new AtomicBoolean();
  private final Subscribers subscribers = new Subscribers();
  private final Deadlines<StreamWriter> connected;
  private final Deadlines<StreamSession> inGrace;
  private final Map<String, Set<StreamSession>> inGraceByAddress = new HashMap<>();
  private final List<StreamWriter> toFlush = new ArrayList<>();
  private final Set<StreamWriter> owedWidgets = new LinkedHashSet<>();
  private volatile boolean hasWallReader;
  private long bursts;
  private boolean swamped;

  Hub(Executor loop, Shared shared) {
    this.loop = loop;
    this.shared = shared;
    connected = new Deadlines<>(shared.settings().keepAlive(), shared.time(), loop, this::ping);
    inGrace = new Deadlines<>(shared.settings().resumeGrace(), shared.time(), loop, this::expire);
  }

  Queue<HubMessage> inbox() {
    return inbox;
  }

  void wake() {
    if (awake.compareAndSet(false, true)) {
      loop.execute(this::turn);
    }
  }

  boolean follows(HubMessage.Burst burst) {
    return subscribers.hasAny(burst.focusTopic())
        || (!burst.overview().isEmpty()
            && burst.overviewTopics().stream().anyMatch(subscribers::hasAny));
  }

  boolean hasWallReader() {
    return hasWallReader;
  }

  private void turn() {
    awake.set(false);
    try {
      for (int taken = 0; taken < MESSAGES_PER_TURN && !inbox.isEmpty(); taken++) {
        HubMessage message = inbox.remove();
        swamped = inbox.size() > MAX_BACKLOG;
        if (message instanceof HubMessage.Burst burst) {
          deliver(burst);
        } else if (message instanceof HubMessage.Widgets widgets) {
          deliver(widgets);
        } else if (message instanceof HubMessage.Order order) {
          order.work().accept(this);
        }
      }
    } finally {
      toFlush.forEach(StreamWriter::flush);
      toFlush.clear();
      if (!inbox.isEmpty()) {
        wake();
      }
    }
  }

  private void deliver(HubMessage.Burst burst) {
    bursts++;
    for (StreamSession session : subscribers.of(burst.focusTopic())) {
      sendOnce(session, burst.all());
    }
    if (!burst.overview().isEmpty()) {
      for (String topic : burst.overviewTopics()) {
        subscribers.of(topic).forEach(session -> sendOnce(session, burst.overview()));
      }
    }
    if (burst.closes()) {
      for (String topic : List.of(burst.focusTopic(), burst.table())) {
        List.copyOf(subscribers.of(topic)).forEach(session -> forget(session, burst.table()));
      }
    }
  }

  /** Delivers a burst that a session missed on its way here. */
  void catchUp(StreamSession session, HubMessage.Burst burst) {
    if (session.subscriptions.topics().contains(burst.focusTopic())) {
      send(session, burst.all());
    } else if (session.subscriptions.followsAny(burst.overviewTopics())) {
      send(session, burst.overview());
    }
    if (burst.closes()) {
      forget(session, burst.table());
    }
  }

  private void sendOnce(StreamSession session, List<Frame> frames) {
    if (session.lastBurst != bursts) {
      session.lastBurst = bursts;
      send(session, frames);
    }
  }

  void send(StreamSession session, List<Frame> frames) {
    StreamWriter writer = session.writer;
    boolean overflows = false;
    for (int i = 0; i < frames.size(); i++) {
      if (writer != null && !session.closed && !overflows) {
        overflows = swamped || !writer.makeRoom();
      }
      session.ring.add(frames.get(i));
    }
    if (writer != null && overflows) {
      refuseRequests(session);
      writer.overflow();
    } else if (writer != null) {
      flushSoon(writer);
    }
  }

  private void deliver(HubMessage.Widgets widgets) {
    for (HubMessage.Introduction introduction : widgets.introductions()) {
      if (connected.items().contains(introduction.writer())) {
        owe(introduction.writer(), introduction.cells());
      }
    }
    widgets
        .changed()
        .forEach(
            (topic, cells) -> subscribers.of(topic).forEach(session -> owe(session.writer, cells)));
    hasWallReader = askWallReaders();
    owedWidgets.removeIf(writer -> !writer.allowWidgets(widgets.resting()));
    owedWidgets.forEach(this::flushSoon);
  }

  /** Each is asked, since each answers for the time since it last was. */
  private boolean askWallReaders() {
    boolean any = false;
    for (StreamSession session : subscribers.of(Topics.ALL_PUBLIC)) {
      any |= session.writer != null && session.writer.isReading();
    }
    return any;
  }

  private void owe(@Nullable StreamWriter writer, WidgetCells cells) {
    if (writer != null && writer.addWidgets(cells)) {
      owedWidgets.add(writer);
    }
  }

  private void flushSoon(StreamWriter writer) {
    if (writer.wantFlush()) {
      toFlush.add(writer);
    }
  }

  private void ping(StreamWriter writer) {
    connected.add(writer);
    writer.ping();
  }

  /** Changes a session's subscriptions, and with them what this hub and the feed follow. */
  void change(StreamSession session, Consumer<Subscriptions> change) {
    Set<String> before = session.subscriptions.topics();
    change.accept(session.subscriptions);
    Set<String> after = session.subscriptions.topics();
    for (String topic : after) {
      if (!before.contains(topic)) {
        shared.broadcaster().follow(topic);
        subscribers.add(topic, session);
        introduce(session, Set.of(topic));
      }
    }
    for (String topic : before) {
      if (!after.contains(topic)) {
        subscribers.remove(topic, session);
        shared.broadcaster().unfollow(topic);
      }
    }
  }

  /** Has the next flush bring the session every widget of these topics. */
  void introduce(StreamSession session, Set<String> topics) {
    List<String> overviews = topics.stream().filter(topic -> !Topics.isFocus(topic)).toList();
    if (session.writer != null && !overviews.isEmpty()) {
      hasWallReader |= overviews.contains(Topics.ALL_PUBLIC);
      shared.wall().introduce(session.writer, overviews);
    }
  }

  private void forget(StreamSession session, String table) {
    change(session, subscriptions -> subscriptions.forget(table));
  }

  void connect(StreamSession session, Connection connection, byte @Nullable [] hello, long sentId) {
    StreamWriter writer = new StreamWriter(session, connection, hello, sentId, this::lost);
    session.writer = writer;
    session.address = connection.address();
    connected.add(writer);
    // Widgets have no ids, so there is no telling which of them an earlier connection got.
    introduce(session, session.subscriptions.topics());
    connection.attach(writer);
  }

  /** Takes in a session that another connection had. */
  void adopt(StreamSession session) {
    session.lastBurst = bursts;
    session.subscriptions.topics().forEach(topic -> subscribers.add(topic, session));
  }

  /** Lets go of a session that is about to get another connection, here or on another hub. */
  void giveUp(StreamSession session) {
    disconnect(session);
    session.subscriptions.topics().forEach(topic -> subscribers.remove(topic, session));
  }

  private void lost(StreamSession session) {
    if (session.closed) {
      close(session);
      return;
    }
    disconnect(session);
    while (!shared.sessions().graceBegan(session)) {
      // The oldest of its own address makes room, so that a client which keeps dropping ends no
      // other's.
      Set<StreamSession> waiting =
          inGraceByAddress.getOrDefault(
              session.address, shared.sessions().isGraceFull() ? inGrace.items() : Set.of());
      if (waiting.isEmpty()) {
        close(session);
        return;
      }
      close(waiting.iterator().next());
    }
    inGrace.add(session);
    inGraceByAddress.computeIfAbsent(session.address, unused -> new LinkedHashSet<>()).add(session);
  }

  private void expire(StreamSession session) {
    endGrace(session);
    close(session);
  }

  private void endGrace(StreamSession session) {
    shared.sessions().graceEnded(session);
    inGraceByAddress.computeIfPresent(
        session.address, (address, own) -> own.remove(session) && own.isEmpty() ? null : own);
  }

  void close(StreamSession session) {
    refuseRequests(session);
    disconnect(session);
    change(session, Subscriptions::clear);
  }

  private void refuseRequests(StreamSession session) {
    session.closed = true;
    shared.sessions().remove(session);
  }

  private void disconnect(StreamSession session) {
    if (inGrace.remove(session)) {
      endGrace(session);
    }
    StreamWriter writer = session.writer;
    if (writer != null) {
      session.writer = null;
      connected.remove(writer);
      owedWidgets.remove(writer);
      writer.release();
    }
  }

  /** Ends every stream, because the server stops. */
  CompletableFuture<Void> endAll() {
    return CompletableFuture.runAsync(() -> connected.items().forEach(StreamWriter::release), loop);
  }
}
