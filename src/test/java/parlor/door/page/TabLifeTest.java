package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.DesktopBrowser;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Tabs that Chromium really hides, freezes and caches, and workers and sockets that die. */
class TabLifeTest {
  @TempDir Path folder;
  private TestServer server;
  private DesktopBrowser browser;
  private HttpSeat host;
  private HttpSeat friend;

  @BeforeEach
  void start() throws IOException {
    server = new TestServer(folder.resolve("data"));
    browser = DesktopBrowser.chromium(server, folder.resolve("profile"));
    host =
        HttpSeat.create(
            server.http(), "{'game':'connect4','seats':['open','open'],'private':false}");
    friend = host.invite(1, "Bo");
  }

  @AfterEach
  void stop() throws IOException {
    try (TestServer running = server;
        DesktopBrowser open = browser) {
      // Without Chromium there is only the server to close.
    }
  }

  private Tab tabWithOwnStream() {
    Tab tab = browser.newTab();
    tab.removeSharedWorker();
    return tab;
  }

  @Test
  void aFrozenOrCachedTabHoldsNothingAndCatchesUp() {
    Tab tab = browser.newTab();
    StreamProbe probe = StreamProbe.in(tab).follow(host.table());
    probe.joins();
    Tab blank = browser.newTab();
    browser.setFrozen(tab, true);
    StreamProbe.awaitSessions(blank, server, 0);
    host.move(0);
    browser.setFrozen(tab, false);
    probe.joins();

    tab.open("/page/icon.svg");
    StreamProbe.awaitSessions(blank, server, 0);
    friend.move(1);
    tab.page().evaluate("history.back()");
    // The probe is still there only if the page came from the cache.
    blank.advanceUntil(Duration.ZERO, () -> StreamProbe.sessions(server) == 1);
    probe.joins();
  }

  @Test
  void aWorkerThatDiesIsReplacedByATabThatMissesItsPingsOrByANewOne() {
    Tab tab = browser.newTab();
    tab.page().clock().install();
    StreamProbe first = StreamProbe.in(tab).follow(host.table());
    first.joins();
    assertThat(browser.endSharedWorkers()).isOne();
    StreamProbe.awaitSessions(tab, server, 0);
    tab.page().clock().runFor(9_000);
    first.joins();

    tab.page().clock().pauseAt(System.currentTimeMillis() + 60_000);
    assertThat(browser.endSharedWorkers()).isOne();
    StreamProbe.awaitSessions(tab, server, 0);
    StreamProbe.in(browser.newTab()).follow(host.table()).joins();
    first.joins();
    assertThat(StreamProbe.sessions(server)).isOne();
  }

  @Test
  void aTabThatFallsSilentIsDropped() {
    Tab tab = tabWithOwnStream();
    tab.page().clock().install();
    StreamProbe.in(tab);
    tab.page()
        .evaluate(
            """
            async (table) => {
              const { Hub } = await import('/page/stream/hub.js');
              const { port1, port2 } = new MessageChannel();
              new Hub().serve(port2);
              const wants = [{ id: 1, table, token: '' }];
              port1.postMessage({ type: 'wants', wants, streamToken: '', needsStream: true });
              await new Promise((resolve) => (port1.onmessage = ({ data }) => data.type === 'subscribed' && resolve()));
            }
            """,
            host.table());
    tab.page().clock().runFor(15_000);
    server.advance(Duration.ofSeconds(31));
    assertThat(StreamProbe.sessions(server)).isOne();
    tab.page().clock().runFor(18_000);
    StreamProbe.awaitSessions(tab, server, 0);
  }

  @Test
  void aReconnectFindsOutASocketThatIsDead() {
    Tab tab = tabWithOwnStream();
    tab.page().clock().install();
    StalledStream socket = new StalledStream(tab);
    StreamProbe probe = StreamProbe.in(tab).follow(host.table());
    probe.joins();
    socket.stall();
    tab.page().evaluate("stream.reconnect()");
    probe.hears("session", "subscribed");
    tab.page().clock().runFor(5_000);
    probe.joins();
  }

  @Test
  void withNoSharedWorkerAHiddenTabKeepsItsStreamOnlyToPlay() {
    Tab watching = tabWithOwnStream();
    watching.open("/tables/" + host.table());
    watching.awaitCount(".arena", 1);
    Tab seated = tabWithOwnStream();
    seated.sit(friend);
    seated.awaitCount(".arena", 1);
    Tab blank = browser.newTab();
    StreamProbe.awaitSessions(blank, server, 1);
    host.move(0);
    seated.awaitCount(".status.yours", 1);
    assertThat(watching.find(".transcript li").count()).isZero();
    watching.page().bringToFront();
    watching.awaitCount(".transcript li", 1);
  }

  @Test
  void activityReachesEveryTabAndAlertsInTheOneLastSeen() {
    StreamProbe first = StreamProbe.in(browser.newTab()).followActivity(host.token());
    first.hears("yours!");
    StreamProbe second = StreamProbe.in(browser.newTab()).followActivity(host.token());
    second.hears("yours!");
    StreamProbe other = StreamProbe.in(browser.newTab()).followActivity(friend.token());
    other.hears("theirs!");
    browser.newTab();
    host.move(0);
    first.hears("theirs");
    second.hears("theirs!");
    other.hears("yours!");

    first.tab().page().bringToFront();
    first.tab().page().waitForFunction("!document.hidden");
    friend.move(1);
    first.hears("yours!");
    second.hears("yours");
    first.tab().page().close();
    host.move(2);
    second.hears("theirs!");
    assertThat(StreamProbe.sessions(server)).isOne();
  }

  @Test
  void withNoSharedWorkerHiddenTabsPollActivityAndOneAlerts() {
    Tab tab = tabWithOwnStream();
    tab.page().clock().install();
    StreamProbe first = StreamProbe.in(tab).followActivity(host.token());
    first.hears("yours!");
    StreamProbe second = StreamProbe.in(tabWithOwnStream()).followActivity(host.token());
    second.hears("yours!");
    StreamProbe.awaitSessions(browser.newTab(), server, 0);
    host.move(0);
    tab.page().clock().runFor(5_000);
    first.hears("theirs");
    second.hears("theirs!");
  }
}
