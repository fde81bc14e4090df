package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import parlor.testing.Tab;

/** Tabs that Chromium really hides, freezes and caches, and workers and sockets that die. */
class TabLifeTest extends DesktopCase {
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
    probe.hears("lost", "session", "subscribed");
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
  void pollingEndsOnceItShowsThatTheServerWasOnlySlow() {
    Tab tab = tabWithOwnStream();
    tab.page().clock().install();
    StreamProbe probe = StreamProbe.in(tab);
    List<String> asked = new ArrayList<>();
    tab.page().onRequest(request -> asked.add(request.url().replaceAll(".*/", "")));
    AtomicBoolean isSlow = new AtomicBoolean(true);
    tab.page()
        .route(
            "**/api/stream",
            route -> {
              if (!isSlow.getAndSet(false)) {
                route.resume();
              }
            });
    tab.page().clock().pauseAt(System.currentTimeMillis() + 60_000);
    probe.follow(host.table());
    tab.advanceUntil(Duration.ZERO, () -> !isSlow.get());
    tab.page().clock().runFor(5_000);
    probe.joins();
    tab.page().clock().runFor(1_000);
    server.advance(Duration.ofSeconds(1));
    host.move(0);
    probe.hears("event", "decision");
    tab.advanceUntil(Duration.ZERO, () -> Collections.frequency(asked, "stream") == 2);
    assertThat(asked).containsExactly("stream", "stream?seconds=1", "subscribe", "stream");
  }
}
