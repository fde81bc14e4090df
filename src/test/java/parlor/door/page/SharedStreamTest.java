package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.microsoft.playwright.Route;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.HttpSeat;
import parlor.testing.Ports;
import parlor.testing.Relay;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** What the tabs on one stream are told, and what they are spared. */
class SharedStreamTest {
  private static final Duration FLUSH = Duration.ofMillis(250);
  private static final String FRIENDS =
      "{'game':'connect4','seats':['open','open'],'private':false}";

  @TempDir Path data;

  @Test
  void aTabThatJoinsOrReconnectsDisturbsNoOtherAndAllOutlastARestart() {
    try (TestServer server = new TestServer(data, "http-port=" + Ports.next());
        Tab one = new Tab(server);
        Tab two = one.another()) {
      one.expectFailedRequests();
      two.expectFailedRequests();
      HttpSeat host = HttpSeat.create(server.http(), FRIENDS);
      HttpSeat friend = host.invite(1, "Bo");
      StreamProbe first = StreamProbe.in(one).follow(host.table());
      first.joins();
      StreamProbe second = StreamProbe.in(two).follow(host.table());
      second.joins();
      two.page().evaluate("stream.reconnect()");
      second.joins();
      host.move(0);
      first.hears("event", "decision");
      second.hears("event", "decision");
      assertThat(StreamProbe.sessions(server)).isOne();

      server.restart(Duration.ZERO);
      first.joins();
      second.joins();
      friend.move(1);
      first.hears("event", "decision");
      second.hears("event", "decision");
      assertThat(StreamProbe.sessions(server)).isOne();
    }
  }

  @Test
  void aSecondWallHasItsCardsWithoutAFlush() {
    try (TestServer server = new TestServer(data);
        Tab one = new Tab(server);
        Tab two = one.another()) {
      HttpSeat.create(server.http(), FRIENDS).invite(1, "Bo");
      one.open("/");
      one.advanceUntil(FLUSH, () -> one.find(".thumbnail").count() == 1);
      two.open("/");
      two.awaitCount(".thumbnail", 1);
    }
  }

  @Test
  void membersShareTheStreamButNoPrivateTableAndNoSignOut() throws IOException {
    try (TestServer server = new TestServer(data, "members.only=true");
        Relay relay = new Relay(server.httpPort());
        Tab ann = new Tab(server);
        Tab bo = ann.another()) {
      String url = "http://127.0.0.1:" + relay.port();
      String annsToken = signIn(server, ann, url, "Ann");
      HttpSeat hidden = againstTheHouse(server, annsToken, true);
      ann.open(url + "/tables/" + hidden.table());
      ann.awaitTurn();
      String bosToken = signIn(server, bo, url, "Bo");
      bo.link("Watch").click();
      bo.awaitText(".empty", "Nobody is playing");
      HttpSeat open = againstTheHouse(server, bosToken, false);
      bo.advanceUntil(FLUSH, () -> bo.find(".thumbnail").count() > 0);
      assertThat(relay.answers()).contains("\"t\":\"widget\",\"table\":\"" + hidden.table() + '"');
      assertThat(bo.find(".thumbnail").getAttribute("href")).endsWith(open.table());

      ann.expectFailedRequests();
      server.http().post("/api/sign-out", annsToken, "{}").expect(204);
      ann.awaitText("#signed-out", "Ann is signed out");
      open.move(0);
      bo.advanceUntil(FLUSH, () -> bo.find(".thumbnail .disc").count() >= 2);
      bo.awaitCount("#connection p", 0);
      StreamProbe.awaitSessions(bo, server, 1);
    }
  }

  @Test
  void aRefusedTokenIsToldWhyAndNotTriedAgain() throws IOException {
    try (TestServer server = new TestServer(data, "members.only=true");
        Relay relay = new Relay(server.httpPort());
        Tab stranger = new Tab(server);
        Tab member = stranger.another()) {
      String url = "http://127.0.0.1:" + relay.port();
      stranger.open(url + "/sign-in");
      stranger.field("Code or token").waitFor();
      stranger
          .page()
          .evaluate(
              """
              import('/page/lib/stream.js').then((stream) => {
                stream.setStreamViewer('ended', true);
                window.shown = 0;
                stream.subscribe({ table: '*', onSession() {}, onSubscribed() {}, onFrame: () => shown++ });
              })
              """);
      stranger.awaitText("#connection", "This server is for its members");

      String token = signIn(server, member, url, "Bo");
      HttpSeat seat = againstTheHouse(server, token, false);
      member.link("Watch").click();
      member.advanceUntil(FLUSH, () -> member.find(".thumbnail").count() == 1);
      long refusals = refusals(relay);
      stranger
          .page()
          .evaluate("import('/page/lib/stream.js').then(({ reconnect }) => reconnect())");
      // Longer than the first two retries would take.
      member.page().waitForTimeout(800);
      seat.move(0);
      member.advanceUntil(FLUSH, () -> member.find(".thumbnail .disc").count() >= 2);
      assertThat(refusals(relay)).isPositive().isEqualTo(refusals);
      assertThat(stranger.page().evaluate("shown")).isEqualTo(0);

      Object answer =
          member
              .page()
              .evaluate(
                  """
                  import('/page/lib/stream.js').then(({ followActivity }) => new Promise((resolve) =>
                      followActivity('ended', (activity, alerts) => resolve(`${activity} ${alerts}`))))
                  """);
      assertThat(answer).isEqualTo("null false");
      assertThat(StreamProbe.sessions(server)).isOne();
    }
  }

  private static long refusals(Relay relay) {
    return Pattern.compile("HTTP/1.1 401").matcher(relay.answers()).results().count();
  }

  private static String signIn(TestServer server, Tab tab, String url, String name) {
    String token = server.member(name, "player", "").token();
    tab.open(url + "/sign-in");
    tab.field("Code or token").fill(token);
    tab.button("Use it").click();
    tab.awaitSignedIn(name);
    return token;
  }

  private static HttpSeat againstTheHouse(TestServer server, String token, boolean isPrivate) {
    String terms = "{\"game\":\"connect4\",\"private\":" + isPrivate + "}";
    return HttpSeat.of(server.http(), server.http().post("/api/games", token, terms).expect(200));
  }

  @Test
  void theTabsOfAnEarlierReleaseMoveToTheWorkerOfTheNext() {
    try (TestServer server = new TestServer(data);
        Tab older = new Tab(server);
        Tab newer = older.another()) {
      HttpSeat host = HttpSeat.create(server.http(), FRIENDS);
      host.invite(1, "Bo");
      ObjectNode site = (ObjectNode) server.http().get("/api/site").expect(200);
      Route.FulfillOptions earlier =
          new Route.FulfillOptions()
              .setContentType("application/json")
              .setBody(site.put("worker", "earlier").toString());
      older.page().route("**/api/site", route -> route.fulfill(earlier));
      StreamProbe first = StreamProbe.in(older).follow(host.table());
      first.joins();

      StreamProbe.in(newer).follow(host.table()).joins();
      first.joins();
      assertThat(StreamProbe.sessions(server)).as("one for each worker").isEqualTo(2);
      StreamProbe.awaitSessions(newer, server, 1);
      host.move(0);
      first.hears("event", "decision");
    }
  }
}
