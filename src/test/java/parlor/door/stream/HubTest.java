package parlor.door.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.account.Credentials;
import parlor.door.WithServer;
import parlor.net.socket.Connection;
import parlor.net.socket.Sink;
import parlor.net.socket.Source;
import parlor.testing.ManualTime;
import parlor.testing.TestTable;

/** What real sockets cannot be made to do on cue: loops that lag, and crowds of fifty thousand. */
class HubTest extends WithServer {
  private static final StreamDoor.Settings SETTINGS =
      new StreamDoor.Settings(256, GRACE, GRACE, FLUSH, 2_000);

  /** An I/O thread that runs only when the test says so. */
  private static final class Loop implements Executor {
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();

    @Override
    public void execute(Runnable task) {
      tasks.add(task);
    }

    void run() {
      for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
        task.run();
      }
    }
  }

  /** A socket that takes everything, unless it is full. */
  private static final class Wire implements Connection, Sink {
    private final Executor loop;
    private final ByteArrayOutputStream sent = new ByteArrayOutputStream();
    private Source source;
    private int flushes;
    private boolean full;
    private String address = "";

    Wire(Executor loop) {
      this.loop = loop;
    }

    List<String> all(String pattern) {
      return Pattern.compile(pattern)
          .matcher(sent.toString(UTF_8))
          .results()
          .map(found -> found.group(1))
          .toList();
    }

    String session() {
      return all("\"session\":\"(\\w+)").get(0);
    }

    @Override
    public Sink put(byte[] bytes) {
      sent.writeBytes(bytes);
      return this;
    }

    @Override
    public Executor loop() {
      return loop;
    }

    @Override
    public void attach(Source newSource) {
      source = newSource;
      flush();
    }

    @Override
    public void flush() {
      flushes++;
      while (!full && source.next(this)) {
        // It writes one frame at a time.
      }
    }

    @Override
    public boolean isBackedUp() {
      return full;
    }

    @Override
    public void end() {
      flush();
    }

    @Override
    public void abort() {}

    @Override
    public String address() {
      return address;
    }
  }

  private final Loop one = new Loop();
  private final Loop two = new Loop();
  private final ManualTime time = new ManualTime();
  private StreamDoor streams;

  @BeforeEach
  void wire() {
    streams =
        new StreamDoor(
            SETTINGS, server.services().play(), server.services().accounts(), time, Runnable::run);
  }

  private Wire connect(Loop loop, String lastEventId) {
    Wire wire = new Wire(loop);
    streams.open(wire, lastEventId, Credentials.NOBODY);
    return wire;
  }

  @Test
  void aTokenThatStopsWhileItsStreamOpensEndsThatStreamToo() {
    Accounts accounts = server.services().accounts();
    Accounts.Issued ann = server.signUp("Ann");
    Credentials shown = accounts.credentials(List.of(ann.token()));
    accounts.reissue(ann.account().id()).join();
    streams.open(new Wire(one), null, shown);
    one.run();
    assertThat(streams.sessionCount()).isZero();
  }

  private void bidAndAnnounce(TestTable table) {
    bid(table, 1);
    server.advance(Duration.ZERO);
  }

  @Test
  void aSessionMovesWithAllThatItsOldLoopHadYetToDoAndNothingThatTheNewOneHad() {
    TestTable table = longGame();
    Wire first = connect(one, null);
    Wire second = connect(two, first.session() + ":0");
    CompletableFuture<Void> subscribed =
        streams
            .requests()
            .subscribe(first.session(), "t1", SubscriptionMode.FOCUS, Credentials.NOBODY);
    bidAndAnnounce(table);
    two.run();
    bidAndAnnounce(table);
    one.run();
    bidAndAnnounce(table);
    Wire third = connect(one, first.session() + ":0");
    bidAndAnnounce(table);
    two.run();
    bidAndAnnounce(table);
    one.run();

    assertThat(subscribed).isCompleted();
    assertThat(first.all("event: (\\w+)")).containsExactly("hello");
    assertThat(second.all("event: (hello)")).isEmpty();
    assertThat(third.all("\"event\":\\{\"seq\":(\\d+)"))
        .containsExactly("10", "11", "12", "13", "14");
    assertThat(third.all("\"id\":(\\d+)")).hasSize(12).doesNotHaveDuplicates();
  }

  @Test
  void aLoopThatIsLateWritesEachSocketOnceAndOneWithNoAudienceIsNotWoken() {
    TestTable table = longGame();
    Wire watching = connect(one, null);
    connect(two, null);
    streams
        .requests()
        .subscribe(watching.session(), "t1", SubscriptionMode.FOCUS, Credentials.NOBODY);
    server.advance(Duration.ZERO);
    one.run();
    int before = watching.flushes;
    bid(table, 9);
    bidAndAnnounce(table);
    assertThat(two.tasks).isEmpty();
    assertThat(one.tasks).hasSize(1);
    one.run();
    assertThat(watching.all("event: (event)")).hasSize(10);
    assertThat(watching.flushes).isEqualTo(before + 1);
  }

  @Test
  void aLoopThatIsSwampedOverflowsItsReaders() {
    TestTable table = longGame();
    Wire wire = connect(one, null);
    String session = wire.session();
    streams.requests().subscribe(session, "t1", SubscriptionMode.FOCUS, Credentials.NOBODY);
    server.advance(Duration.ZERO);
    one.run();
    bidAndAnnounce(table);
    String other = connect(one, null).session();
    for (int order = 0; order <= Hub.MAX_BACKLOG; order++) {
      streams.requests().unsubscribe(other, "t0", Credentials.NOBODY);
    }
    one.run();
    assertThat(wire.all("event: (\\w+)"))
        .containsExactly("hello", "snapshot", "decision", "overflow");
    assertThat(wire.all("\"dropped\":(\\d+)")).containsExactly("2");
    assertThat(streams.sessionCount()).isEqualTo(1);
  }

  private void flushWidgets(int times) {
    for (int flush = 0; flush < times; flush++) {
      time.advance(FLUSH);
      one.run();
      two.run();
    }
  }

  @Test
  void aWallThatNobodyReadsRestsAndThenSendsNothingOld() {
    String seqs = "\"t\":\"widget\".*?\"seq\":(\\d+)";
    TestTable table = longGame();
    List<Wire> crowd = Stream.generate(() -> connect(one, null)).limit(10).toList();
    crowd.forEach(
        wire ->
            streams
                .requests()
                .subscribe(wire.session(), "*", SubscriptionMode.OVERVIEW, Credentials.NOBODY));
    one.run();
    crowd.forEach(wire -> wire.full = true);
    Wire stalled = crowd.get(0);
    flushWidgets(3);
    bidAndAnnounce(table);
    flushWidgets(1);

    stalled.full = false;
    stalled.flush();
    flushWidgets(2);
    assertThat(stalled.all(seqs)).containsExactly("10");

    stalled.full = true;
    Wire named = connect(two, null);
    streams
        .requests()
        .subscribe(named.session(), "t1", SubscriptionMode.OVERVIEW, Credentials.NOBODY);
    server.advance(Duration.ZERO);
    flushWidgets(3);
    bidAndAnnounce(table);
    flushWidgets(1);
    assertThat(named.all(seqs)).as("a table's own followers").containsExactly("10", "11");
  }

  @Test
  void tooManySessionsInTheirGraceCloseTheOldest() {
    Wire oldest = connect(one, null);
    oldest.source.closed();
    for (int opened = 0; opened < SETTINGS.maxInGrace(); opened++) {
      connect(one, null).source.closed();
    }
    assertThat(streams.sessionCount()).isEqualTo(SETTINGS.maxInGrace());
    assertThatThrownBy(
            () -> streams.requests().unsubscribe(oldest.session(), "*", Credentials.NOBODY))
        .hasMessageContaining("no such session");
  }

  private Wire dropFrom(String address) {
    Wire wire = new Wire(one);
    wire.address = address;
    streams.open(wire, null, Credentials.NOBODY);
    wire.source.closed();
    return wire;
  }

  @Test
  void anAddressThatKeepsDroppingEndsOnlyItsOwnSessions() {
    Wire other = dropFrom("203.0.113.2");
    for (int opened = 0; opened < 2 * SETTINGS.maxInGrace(); opened++) {
      dropFrom("203.0.113.1");
    }
    assertThat(streams.madeBy("203.0.113.1").get("stream_sessions"))
        .isEqualTo(SETTINGS.maxInGrace() / 2);
    streams.removeMadeBy("203.0.113.1");
    one.run();
    assertThat(streams.sessionCount()).isEqualTo(1);
    Wire back = connect(one, other.session() + ":0");
    one.run();
    assertThat(back.source).isNotNull();
    assertThat(back.all("(hello)")).isEmpty();
  }
}
