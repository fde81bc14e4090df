package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.testing.Tab;

/** How the tabs that follow a token hear of its activity. */
class ActivityInTabsTest extends DesktopCase {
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

  @Test
  void aChangeDuringAReadIsReadTooAndAWaitIsKeptAlive() {
    Tab tab = tabWithOwnStream();
    tab.page().clock().install();
    StreamProbe probe = StreamProbe.in(tab).follow(host.table());
    probe.joins();
    probe.followActivity(host.token()).hears("yours!");
    List<Runnable> answers = new ArrayList<>();
    host.move(0);
    probe.until("theirs!");
    tab.page()
        .route(
            "**/api/activity",
            route -> {
              if (answers.isEmpty()) {
                APIResponse early = route.fetch();
                answers.add(() -> route.fulfill(new Route.FulfillOptions().setResponse(early)));
              } else {
                route.resume();
              }
            });
    friend.move(1);
    tab.advanceUntil(Duration.ZERO, () -> !answers.isEmpty());
    host.move(2);
    tab.page().waitForFunction("heard.filter((note) => note === 'event').length >= 2");
    answers.get(0).run();
    probe.until("yours!");
    probe.until("theirs!");

    String waiter =
        server
            .http()
            .post("/api/lobby/wait", null, "{\"game\":\"connect4\",\"name\":\"Cy\"}")
            .expect(200)
            .path("token")
            .asText();
    probe.followActivity(waiter).until("none!");
    for (int read = 0; read < 5; read++) {
      server.advance(Duration.ofSeconds(5));
      tab.page()
          .waitForResponse("**/api/activity", () -> tab.page().clock().runFor(5_000))
          .finished();
    }
    assertThat(server.http().get("/api/activity", waiter).json().path("waiting").isObject())
        .isTrue();
  }
}
