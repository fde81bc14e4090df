package parlor.door.line;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.net.Allowance;
import parlor.door.net.Duplex;
import parlor.door.net.Held;
import parlor.door.net.Outbox;

/**
 * One connection. It serves one request at a time, and sends news only between two, so each answer
 * comes in its order and before the events that it causes. For the connection's loop, but for what
 * {@link SessionClient} offers.
 */
final class Client implements SessionClient, Duplex.Receiver, LineDecoder.Listener {
  static final int MAX_UNSENT_LINES = 1_024;
  static final int FAILED_LOGINS = 30;
  static final Duration LOGIN_WAIT = Duration.ofMinutes(5);

  private static final Duration HINT_WAIT = Duration.ofSeconds(2);
  private static final byte[] HINT = Wire.text("Type: " + Examples.HELLO);
  private static final byte[] HERE = Wire.text("Parlor is here.");
  private static final byte[] TOO_SLOW = Farewell.TOO_SLOW.line();

  /** After this many requests in a row, their answers are sent and the loop is given back. */
  private static final int REQUESTS_PER_TURN = 16;

  private final Duplex connection;
  private final Caller caller;
  private final Host host;
  private final Executor loop;
  private final LineDecoder decoder;
  private final Outbox outbox;
  private final News news;
  private final Allowance allowance;

  /** What has been read and not yet served. Input pauses meanwhile, so it is one read at most. */
  private final Queue<Runnable> waiting = new ArrayDeque<>(2);

  private final AtomicBoolean woken = new AtomicBoolean();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Time.Timer loginTimer;

  private @Nullable Runnable lastAct;

  /** What the client had been sent when it closed its side, if it did and all of that had left. */
  private Received receivedAtEnd = Received.UNKNOWN;

  private boolean saidHello;
  private boolean sawLine;
  private boolean busy;
  private boolean paused;
  private boolean awaitsSocket;
  private boolean gone;

  /** What a client is handed by its door. */
  record Host(Commands commands, Sessions sessions, SharedLines lines, Time time) {}

  /** {@code loop} leads to the connection's own, and is shared by all who are on it. */
  Client(Duplex connection, Executor loop, Caller caller, Host host) {
    this.connection = connection;
    this.loop = loop;
    this.caller = caller;
    this.host = host;
    decoder = new LineDecoder(caller.telnet(), this);
    allowance = new Allowance(host.time(), FAILED_LOGINS);
    outbox = new Outbox(connection, MAX_UNSENT_LINES, TOO_SLOW, this::closed);
    news = new News(this, connection, outbox, host.lines());
    loginTimer = host.time().after(LOGIN_WAIT, () -> loop.execute(this::loginTimedOut));
    if (caller.telnet()) {
      host.time().after(HINT_WAIT, () -> loop.execute(this::hint));
    }
  }

  @Override
  public Caller caller() {
    return caller;
  }

  @Override
  public Executor loop() {
    return loop;
  }

  News news() {
    return news;
  }

  /** Done once the connection has closed. For any thread. */
  CompletableFuture<?> whenClosed() {
    return closed;
  }

  Optional<Session> session() {
    return news.session();
  }

  boolean saidHello() {
    return saidHello;
  }

  void greet(Set<Feature> wanted) {
    saidHello = true;
    news.setFeatures(wanted);
  }

  @Override
  public void bind(Session given, Received received) {

    loginTimer.cancel();
    news.resume(given, received);
    if (gone) {
      host.sessions().dropped(given, this, Received.UNKNOWN);
    }
  }

  @Override
  public void post(Session.Posted notice) {
    news.post(notice);
  }

  @Override
  public void wake() {
    if (woken.compareAndSet(false, true)) {
      loop.execute(
          () -> {
            woken.set(false);
            pump();
          });
    }
  }

  @Override
  public void dismiss(Farewell reason) {
    loop.execute(
        () -> {
          endWith(() -> say(reason));
          pump();
        });
  }

  /** Closes the connection after the answer to the request that is being served. */
  void closeAfterAnswer() {
    endWith(this::leave);
  }

  private void endWith(Runnable act) {
    if (lastAct == null) {
      lastAct = act;
    }
  }

  @Override
  public void received(ByteBuffer bytes) {
    decoder.feed(bytes);
    pump();
  }

  @Override
  public void endOfInput() {
    decoder.end();
    pump();
  }

  @Override
  public void messageTooLong() {
    tooLong();
    pump();
  }

  @Override
  public void line(byte[] line) {
    // A page in a browser can be made to post to this port, and its body must not be obeyed.
    boolean isHttp = !sawLine && RequestLine.isHttp(line);
    sawLine = true;
    waiting.add(isHttp ? this::leave : () -> serve(RequestLine.parse(line)));
  }

  @Override
  public void negotiate(byte[] refusal) {
    outbox.add(refusal);
  }

  /** It does not wait its turn, since it is asked when an answer takes long. */
  @Override
  public void areYouThere() {
    outbox.add(HERE);
  }

  @Override
  public void tooLong() {
    waiting.add(() -> cutOff(Limit.LINE, Farewell.LINE_TOO_LONG));
  }

  @Override
  public void hungUp() {
    if (outbox.isEmpty() && !connection.isBackedUp()) {
      receivedAtEnd = news.sent();
    }
    waiting.add(this::leave);
  }

  private void pump() {
    for (int served = 0; !busy && !gone; served++) {
      news.tell();
      if (outbox.isFinished()) {
        leave();
      } else if (lastAct != null) {
        lastAct.run();
      } else if (waiting.isEmpty()) {
        break;
      } else if (connection.isBackedUp()) {
        awaitSocket();
        break;
      } else if (served == REQUESTS_PER_TURN) {
        wake();
        break;
      } else {
        waiting.remove().run();
      }
    }
    if (!gone) {
      outbox.flush();
      pause(!waiting.isEmpty());
      connection.holds(Held.LINES, decoder.heldBytes(waiting.size()));
    }
  }

  private void awaitSocket() {
    if (!awaitsSocket) {
      awaitsSocket = true;
      outbox.whenSent(
          () -> {
            awaitsSocket = false;
            pump();
          });
    }
  }

  private void pause(boolean wanted) {
    if (wanted && !paused) {
      connection.pauseInput();
    } else if (paused && !wanted) {
      connection.resumeInput();
    }
    paused = wanted;
  }

  private void serve(RequestLine line) {
    if (session().filter(own -> !own.isHeldBy(this)).isPresent()) {
      say(Farewell.REPLACED);
      return;
    }
    CompletableFuture<Answer> answer = host.commands().run(this, line);
    boolean atOnce = answer.isDone();
    busy = true;
    if (!atOnce) {
      connection.countUntil(answer);
    }
    answer.whenCompleteAsync(
        (done, failure) -> {
          busy = false;
          line.cost(failure == null).ifPresent(allowance::count);
          allowance
              .exceeded()
              .flatMap(Refusal::limit)
              .ifPresent(limit -> endWith(() -> cutOff(limit, Farewell.RATE_LIMITED)));
          if (failure == null) {
            outbox.add(Wire.ok(line.id(), done.data()));
            news.show(done.text());
          } else {
            reject(line, host.commands().rejection(this, line, failure));
          }
          if (!atOnce) {
            pump();
          }
        },
        atOnce ? Runnable::run : loop);
  }

  private void reject(RequestLine line, Rejection rejection) {
    rejection.limit().ifPresent(connection::ranInto);
    outbox.add(Wire.error(line.id(), rejection));
    if (news.has(Feature.TEXT)) {
      news.show(Screen.rejected(rejection));
    }
    if (rejection.code().isFatal()) {
      closeAfterAnswer();
    }
  }

  private void hint() {
    if (!gone && !decoder.sawText()) {
      outbox.add(HINT);
      outbox.flush();
    }
  }

  private void loginTimedOut() {
    if (session().isEmpty()) {
      endWith(() -> cutOff(Limit.LOGIN_TIMEOUT, Farewell.LOGIN_TIMEOUT));
      pump();
    }
  }

  private void cutOff(Limit limit, Farewell reason) {
    connection.ranInto(limit);
    say(reason);
  }

  private void say(Farewell reason) {
    outbox.add(reason.line());
    leave();
  }

  /** The session is let go first, so a client that sees the end can count on having dropped. */
  private void leave() {
    if (!gone) {
      gone = true;
      waiting.clear();
      loginTimer.cancel();
      news.close();
      session().ifPresent(own -> host.sessions().dropped(own, this, receivedAtEnd));
      outbox.finish();
    }
  }

  private void closed() {
    leave();
    closed.complete(true);
  }
}
