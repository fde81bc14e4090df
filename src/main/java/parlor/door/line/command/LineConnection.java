package parlor.door.line.command;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.failedFuture;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import parlor.base.Limit;
import parlor.base.Refusal;
import parlor.base.Time;
import parlor.door.line.feed.ClientFeed;
import parlor.door.line.feed.ClientOutput;
import parlor.door.line.feed.SharedLines;
import parlor.door.line.feed.TextScreen;
import parlor.door.line.session.LineContext;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.session.Received;
import parlor.door.line.session.SessionClient;
import parlor.door.line.wire.Answer;
import parlor.door.line.wire.ClientInfo;
import parlor.door.line.wire.CloseReason;
import parlor.door.line.wire.ErrorCode;
import parlor.door.line.wire.Feature;
import parlor.door.line.wire.LineDecoder;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.LineError;
import parlor.door.line.wire.RequestLine;
import parlor.door.line.words.Conversation;
import parlor.door.line.words.WordClient;
import parlor.net.limits.BufferKind;
import parlor.net.limits.RequestBudget;
import parlor.net.socket.DuplexConnection;
import parlor.net.socket.Outbox;
import parlor.table.message.TableChange;

/**
 * One connection. It serves one request at a time, and sends news only between two, so each answer
 * comes in its order and before the events that it causes. For the connection's loop, but for what
 * {@link SessionClient} offers.
 */
public final class LineConnection
    implements SessionClient, WordClient, DuplexConnection.Receiver, LineDecoder.Listener {
  static final int MAX_UNSENT_LINES = 1_024;
  private static final int FAILED_LOGINS = 30;
  static final Duration LOGIN_WAIT = Duration.ofMinutes(5);

  /** A person may read the help and the rules first. */
  private static final Duration WORDS_LOGIN_WAIT = Duration.ofHours(1);

  private static final Duration HINT_WAIT = Duration.ofSeconds(2);
  private static final byte[] HINT =
      LineEncoder.text("Welcome to Parlor. Type help, or say who you are, such as: name Ada");
  private static final byte[] HINT_FOR_MEMBERS =
      LineEncoder.text("Welcome to Parlor. Type help to see how members sign in.");
  private static final String HERE = "Parlor is here.";
  private static final byte[] TOO_SLOW = CloseReason.TOO_SLOW.line();

  /** After this many requests in a row, their answers are sent and the loop is given back. */
  private static final int REQUESTS_PER_TURN = 16;

  private final DuplexConnection connection;
  private final ClientInfo caller;
  private final Host host;
  private final Executor loop;
  private final LineDecoder decoder;
  private final Outbox outbox;
  private final ClientOutput output;
  private final ClientFeed clientFeed;
  private final RequestBudget requests;
  private final InputQueue waiting;
  private final AtomicReference<@Nullable TableChange> untold = new AtomicReference<>();
  private final AtomicBoolean woken = new AtomicBoolean();
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private Time.Timer loginTimer;
  private @Nullable Runnable lastAct;

  /** What the client had been sent when it closed its side, if it did and all of that had left. */
  private Received receivedAtEnd = Received.UNKNOWN;

  /**
   * From the first line that is no request, if no request came before it, until a request comes.
   */
  private @Nullable Conversation conversation;

  private boolean sawRequest;
  private boolean saidHello;
  private boolean sawLine;
  private boolean busy;
  private boolean awaitsSocket;
  private boolean gone;

  /** What a client is handed by its door. */
  public record Host(
      CommandRouter commands, LineSessions sessions, SharedLines lines, LineContext context) {
    Time time() {
      return context.time();
    }
  }

  /** {@code loop} leads to the connection's own, and is shared by all who are on it. */
  public LineConnection(DuplexConnection connection, Executor loop, ClientInfo caller, Host host) {
    this.connection = connection;
    this.loop = loop;
    this.caller = caller;
    this.host = host;
    decoder = new LineDecoder(caller.telnet(), this);
    waiting = new InputQueue(connection);
    requests = new RequestBudget(host.time(), FAILED_LOGINS);
    outbox = new Outbox(connection, MAX_UNSENT_LINES, TOO_SLOW, this::closed);
    output = new ClientOutput(connection, outbox, caller.baseUrl());
    clientFeed = new ClientFeed(this, output, host.lines());
    loginTimer = host.time().after(LOGIN_WAIT, () -> loop.execute(this::loginTimedOut));
    if (caller.telnet()) {
      host.time().after(HINT_WAIT, () -> loop.execute(this::hint));
    }
  }

  @Override
  public ClientInfo caller() {
    return caller;
  }

  @Override
  public Executor loop() {
    return loop;
  }

  @Override
  public ClientOutput output() {
    return output;
  }

  @Override
  public ClientFeed clientFeed() {
    return clientFeed;
  }

  /** Done once the connection has closed. For any thread. */
  public CompletableFuture<?> whenClosed() {
    return closed;
  }

  Optional<LineSession> session() {
    return clientFeed.session();
  }

  @Override
  public boolean speaksWords() {
    return output.speaksWords();
  }

  boolean saidHello() {
    return saidHello;
  }

  void greet(Set<Feature> wanted) {
    saidHello = true;
    output.setFeatures(wanted);
  }

  @Override
  public void bind(LineSession given, Received received) {
    loginTimer.cancel();
    session()
        .filter(former -> !former.equals(given))
        .ifPresent(former -> host.sessions().dropped(former, this, Received.UNKNOWN));
    clientFeed.resume(given, received);
    if (gone) {
      host.sessions().dropped(given, this, Received.UNKNOWN);
    }
  }

  @Override
  public void post(LineSession.Posted notice) {
    clientFeed.post(notice);
    wake();
  }

  @Override
  public void changed(TableChange change) {
    untold.set(change);
    wake();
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
  public void dismiss(CloseReason reason) {
    loop.execute(
        () -> {
          endWith(() -> say(reason));
          pump();
        });
  }

  @Override
  public void closeAfterAnswer() {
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
    sawRequest = sawRequest || isHttp || RequestLine.isRequest(line);
    if (isHttp) {
      waiting.add(this::leave);
    } else if (sawRequest || (conversation == null && RequestLine.isAttempt(line))) {
      waiting.add(() -> serve(RequestLine.parse(line)));
    } else {
      if (conversation == null) {
        conversation = new Conversation(this, host.context(), host.sessions());
      }
      Conversation.Heard heard = conversation.hear(line);
      waiting.addWords(() -> serve(heard), line.length, heard::isEarly);
    }
  }

  @Override
  public void negotiate(byte[] refusal) {
    outbox.add(refusal);
  }

  /** It does not wait its turn, since it is asked when an answer takes long. */
  @Override
  public void areYouThere() {
    outbox.add(speaksWords() ? LineEncoder.plain(HERE) : LineEncoder.text(HERE));
  }

  @Override
  public void tooLong() {
    waiting.add(() -> cutOff(Limit.LINE, CloseReason.LINE_TOO_LONG));
  }

  @Override
  public void hungUp() {
    if (outbox.isEmpty() && !connection.isBackedUp()) {
      receivedAtEnd = clientFeed.sent();
    }
    waiting.add(this::leave);
  }

  private void pump() {
    for (int served = 0; !busy && !gone; served++) {
      clientFeed.tell(untold.getAndSet(null));
      if (outbox.isFinished()) {
        leave();
      } else if (lastAct != null) {
        lastAct.run();
      } else if (!waiting.hasNext()) {
        break;
      } else if (connection.isBackedUp()) {
        awaitSocket();
        break;
      } else if (served == REQUESTS_PER_TURN) {
        wake();
        break;
      } else {
        waiting.serveNext();
      }
    }
    if (!gone) {
      outbox.flush();
      waiting.pace();
      connection.holds(BufferKind.LINES, decoder.heldBytes(waiting.size()));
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

  private void serve(RequestLine line) {
    if (speaksWords()) {
      output.stopWords();
      conversation = null;
      saidHello = session().isPresent();
    }
    if (isReplaced()) {
      return;
    }
    await(
        host.commands().run(this, line),
        (done, failure) -> {
          line.cost(failure == null).ifPresent(this::count);
          if (failure == null) {
            outbox.add(LineEncoder.ok(line.id(), done.data()));
            output.show(done.text());
          } else {
            reject(line, host.commands().error(this, line, failure));
          }
        });
  }

  private void serve(Conversation.Heard heard) {
    if (!speaksWords()) {
      requireNonNull(conversation).start();
      loginTimer.cancel();
      loginTimer = host.time().after(WORDS_LOGIN_WAIT, () -> loop.execute(this::loginTimedOut));
    }
    if (!isReplaced()) {
      await(heard.serve(), (done, failure) -> count(RequestBudget.Kind.REQUEST));
    }
  }

  @Override
  public CompletableFuture<Answer> request(RequestLine line) {
    if (gone) {
      return failedFuture(new LineError(ErrorCode.UNAVAILABLE, "The connection has closed."));
    }
    CompletableFuture<Answer> answer = host.commands().run(this, line);
    return answer.handleAsync(
        (done, failure) -> {
          line.cost(failure == null).ifPresent(this::count);
          if (failure == null) {
            return done;
          }
          LineError error = LineError.of(failure, "");
          error.limit().ifPresent(connection::ranInto);
          throw error;
        },
        answer.isDone() ? Runnable::run : loop);
  }

  private boolean isReplaced() {
    boolean replaced = session().filter(own -> !own.isHeldBy(this)).isPresent();
    if (replaced) {
      say(CloseReason.REPLACED);
    }
    return replaced;
  }

  /** Serves and tells nothing else until the work is done. */
  private <T> void await(CompletableFuture<T> work, BiConsumer<T, @Nullable Throwable> then) {
    boolean atOnce = work.isDone();
    busy = true;
    if (!atOnce) {
      connection.countUntil(work);
    }
    work.whenCompleteAsync(
        (done, failure) -> {
          busy = false;
          then.accept(done, failure);
          if (!atOnce) {
            pump();
          }
        },
        atOnce ? Runnable::run : loop);
  }

  private void count(RequestBudget.Kind kind) {
    requests.count(kind);
    requests
        .exceeded()
        .flatMap(Refusal::limit)
        .ifPresent(limit -> endWith(() -> cutOff(limit, CloseReason.RATE_LIMITED)));
  }

  private void reject(RequestLine line, LineError error) {
    error.limit().ifPresent(connection::ranInto);
    outbox.add(LineEncoder.error(line.id(), error));
    if (output.has(Feature.TEXT)) {
      output.show(TextScreen.rejected(error));
    }
    if (error.code().isFatal()) {
      closeAfterAnswer();
    }
  }

  private void hint() {
    if (!gone && !decoder.sawText()) {
      outbox.add(host.context().accounts().members().settings().only() ? HINT_FOR_MEMBERS : HINT);
      outbox.flush();
    }
  }

  private void loginTimedOut() {
    if (session().isEmpty()) {
      endWith(() -> cutOff(Limit.LOGIN_TIMEOUT, CloseReason.LOGIN_TIMEOUT));
      pump();
    }
  }

  private void cutOff(Limit limit, CloseReason reason) {
    connection.ranInto(limit);
    say(reason);
  }

  private void say(CloseReason reason) {
    if (conversation != null && speaksWords()) {
      conversation.close(reason);
    } else {
      outbox.add(reason.line());
    }
    leave();
  }

  /** The session is let go first, so a client that sees the end can count on having dropped. */
  private void leave() {
    if (!gone) {
      gone = true;
      waiting.clear();
      loginTimer.cancel();
      clientFeed.close();
      session().ifPresent(own -> host.sessions().dropped(own, this, receivedAtEnd));
      outbox.finish();
    }
  }

  private void closed() {
    leave();
    closed.complete(true);
  }
}
