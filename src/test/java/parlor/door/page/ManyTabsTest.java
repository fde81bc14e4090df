package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.DesktopBrowser;
import parlor.testing.HttpSeat;
import parlor.testing.Ports;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** Twenty tabs on a plain-http LAN address, all but one of which start in the background. */
@Timeout(180)
class ManyTabsTest {
  private static final Duration FLUSH = Duration.ofMillis(250);
  private static final int SEATED = 7;
  private static final int WATCHED = 6;

  @TempDir Path folder;
  private TestServer server;
  private String url;

  @BeforeEach
  void start() {
    int port = Ports.next();
    url = "http://parlor.test:" + port;
    server = new TestServer(folder.resolve("data"), "http-port=" + port, "http.public-url=" + url);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void inChromium() throws IOException {
    try (DesktopBrowser browser = DesktopBrowser.chromium(server, folder.resolve("profile"))) {
      twentyStayLiveOnOneStream(browser, browser.newTab());
    }
  }

  @Test
  void inFirefoxAfterAWholeGame() throws IOException {
    try (DesktopBrowser browser = DesktopBrowser.firefox(server)) {
      Tab tab = browser.newTab();
      Tab first = browser.newTab();
      playAWholeGame(first);
      // A page that is only left may stay in Firefox's cache, and its worker's stream with it.
      first.page().close();
      tab.page().bringToFront();
      StreamProbe.awaitSessions(tab, server, 0);
      twentyStayLiveOnOneStream(browser, tab);
    }
  }

  private void playAWholeGame(Tab tab) {
    tab.open(url + "/play?game=tic-tac-toe");
    tab.field("Your name").fill("Fay");
    tab.field("Private").check();
    tab.button("Start").click();
    int moves = 0;
    while (tab.awaitTurn()) {
      int shown = tab.find(".transcript li").count();
      tab.find(".cells [aria-disabled=false]").first().click();
      tab.find(".transcript li").nth(shown).waitFor();
      moves++;
    }
    assertThat(moves).isBetween(2, 5);
    tab.link("Replay").click();
    tab.find(".stepper").waitFor();
  }

  private void twentyStayLiveOnOneStream(DesktopBrowser browser, Tab wall) {
    List<HttpSeat> hosts = new ArrayList<>();
    List<HttpSeat> friends = new ArrayList<>();
    for (int table = 0; table < WATCHED; table++) {
      String terms = "{'game':'connect4','seats':['open','open'],'private':false}";
      hosts.add(HttpSeat.create(server.http(), terms));
      friends.add(hosts.get(table).invite(1, "Bo"));
    }
    List<HttpSeat> seats =
        Stream.generate(() -> HttpSeat.create(server.http(), "{'game':'connect4','private':true}"))
            .limit(SEATED)
            .toList();
    Runnable playARound =
        () -> Stream.of(seats, hosts, friends).flatMap(List::stream).forEach(one -> one.move(0));
    wall.open(url);
    assertThat(wall.page().evaluate("isSecureContext")).isEqualTo(false);
    wall.advanceUntil(FLUSH, () -> wall.find(".thumbnail").count() > 0);

    List<Tab> tabs = new ArrayList<>();
    for (HttpSeat seat : seats) {
      tabs.add(
          browser.openBehind(wall, url + "/tables/" + seat.table() + "?token=" + seat.token()));
    }
    for (HttpSeat host : hosts) {
      tabs.add(browser.openBehind(wall, url + "/tables/" + host.table()));
      tabs.add(browser.openBehind(wall, url + "/tables/" + host.table()));
    }
    assertThat(tabs).hasSize(19);
    tabs.forEach(tab -> tab.awaitCount(".arena", 1));
    playARound.run();
    for (Tab tab : tabs) {
      tab.awaitCount(".transcript li", 2);
      assertThat(tab.page().evaluate("document.hidden")).isEqualTo(true);
    }
    wall.advanceUntil(FLUSH, () -> wall.find(".thumbnail .disc").count() > 0);
    assertThat(wall.find(".count-badge").first().textContent())
        .as("the public tables alone")
        .isEqualTo("" + WATCHED);

    // The first began the worker, and the last shares its table with another.
    wall.page().close();
    tabs.remove(tabs.size() - 1).page().close();
    playARound.run();
    tabs.forEach(tab -> tab.awaitCount(".transcript li", 4));
    for (Tab seated : tabs.subList(0, SEATED)) {
      seated.awaitCount(".status.yours", 1);
      assertThat(seated.page().title()).contains("Your turn");
    }
    Tab player = tabs.get(SEATED - 1);
    player.page().bringToFront();
    player.cell("Column 2").click();
    player.awaitCount(".transcript li", 6);
    assertThat(StreamProbe.sessions(server)).as("streams, with any that has ended").isOne();
  }
}
