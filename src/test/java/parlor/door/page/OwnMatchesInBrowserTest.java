package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.door.WithServer;
import parlor.match.Series;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;

/** A player is shown their matches on every screen, and is called to those that begin. */
class OwnMatchesInBrowserTest extends WithServer {
  private static final String COUNT_TONES =
      "() => { window.tones = 0; OscillatorNode.prototype.start = () => tones++; OscillatorNode.prototype.stop = () => {}; }";

  @Test
  void aHostIsCalledWhenTheFriendJoinsAndWhenTheSeriesGoesOn() {
    HttpSeat host =
        create("{'game':'tic-tac-toe','name':'Ann','seats':['open','open'],'best_of':3}");
    try (Tab ann = new Tab(server)) {
      ann.sit(host);
      ann.awaitText("h1", "Waiting for players");
      ann.link("Ratings").click();
      ann.awaitText(".activity", "Waiting for players");
      HttpSeat ben = host.invite(1, "Ben");
      ann.cell("Cell 4").click();

      ann.link("Play").click();
      ann.awaitText(".activity", "v BenTic-tac-toe · Their turn");
      ann.page().evaluate(COUNT_TONES);
      ann.field("Sound").check();
      ben.move(0);
      ann.awaitText(".activity", "Your turn");
      assertThat(ann.page().evaluate("tones")).as("one sample, and one turn").isEqualTo(4);
      assertThat(ann.page().url()).endsWith("/play");

      ben.post("/forfeit", null).expect(204);
      ann.awaitText(".activity", "Next match soon");
      server.advance(Series.PAUSE);
      ann.awaitText(".side header", "Match 2");
    }
  }

  @Test
  void whoeverLeavesANewBoardBeforeItsMatchIsListedIsNotCalledBack() {
    HttpSeat host =
        create("{'game':'tic-tac-toe','name':'Ann','seats':['open','open'],'best_of':3}");
    HttpSeat ben = host.invite(1, "Ben");
    try (Tab first = new Tab(server);
        Tab ann = first.anotherWithOwnStream()) {
      ann.sit(host);
      ann.page().waitForCondition(() -> ann.storage().contains("t1 1 "));
      List<Route> held = new ArrayList<>();
      ann.page().route("**/api/activity", held::add);
      ben.post("/forfeit", null).expect(204);
      ann.page().waitForCondition(() -> !held.isEmpty());
      server.advance(Series.PAUSE);
      ann.awaitText(".side header", "Match 2");
      ann.link("History").click();
      ann.awaitText("h1", "History");

      held.get(0).resume();
      ann.page().unrouteAll();
      ann.page().waitForCondition(() -> ann.storage().contains("t1 2 "));
      assertThat(ann.page().url()).endsWith("/history");
    }
  }

  @Test
  void aMatchWithAClockCallsFromOneWithoutAndEndsTheWait() {
    HttpSeat host =
        create("{'game':'tic-tac-toe','name':'Ann','seats':['open','open'],'turn_limit':600}");
    try (Tab ann = new Tab(server)) {
      ann.sit(host);
      ann.awaitText("h1", "Waiting for players");
      ann.open("/play?game=connect4");
      ann.field("Anyone").check();
      ann.button("Wait for anyone").click();
      ann.awaitText(".start", "you will be called");
      ann.assertAccessible();
      ann.sit(create("{'game':'connect4'}"));
      ann.awaitTurn();
      ann.awaitText(".activity", "Waiting for anyone");

      host.invite(1, "Ben");
      ann.awaitText(".players", "Ben");
      ann.awaitCount(".activity li", 1);
      assertThat(http.get("/api/lobby").json().path("waiting")).isEmpty();
    }
  }

  @Test
  void anEntrantWhoLeavesDuringTheResultIsCalledToTheNextMatch() {
    Cup cup = Cup.create(server, "'turn_limit': 600");
    cup.guest("Ben");
    try (Tab tab = new Tab(server)) {
      tab.expectFailedRequests();
      tab.open("/tournaments/" + cup.id());
      tab.field("Your name").fill("Ann");
      tab.button("Join").click();
      tab.awaitText("[role=status]", "You are Ann");
      cup.order("start");
      tab.find(".arena").waitFor();
      // The screen does not learn of the next match, and so keeps the result up.
      tab.page().route("**/api/tournaments/*", route -> {});
      Cup.firstWins(cup.live(1).get(0));
      tab.awaitText(".status.over", "win");
      tab.advanceUntil(
          Duration.ofSeconds(1),
          () ->
              (Boolean)
                  tab.page()
                      .evaluate(
                          "import('/page/lobby/activity.js').then(own => own.ownMatches().some(({ table }) => table === 't2'))"));
      tab.link("History").click();
      tab.page().unrouteAll();
      tab.page().waitForURL("**/tournaments/" + cup.id());
      tab.button("Forfeit").waitFor();
    }
  }

  @Test
  void onlyMatchesThatTheServerHasLiveAreListed() {
    List<HttpSeat> seats = Stream.generate(() -> create("{'game':'connect4'}")).limit(4).toList();
    try (Tab tab = new Tab(server)) {
      for (HttpSeat seat : seats) {
        tab.sit(seat);
        tab.awaitTurn();
      }
      tab.page().navigate("about:blank");
      seats.subList(1, 4).forEach(seat -> seat.post("/forfeit", null).expect(204));
      tab.open("/");
      tab.awaitText(".activity", "v house/greedyConnect-4 · Your turn");
      tab.awaitCount(".activity a", 1);
      tab.find(".activity a").click();
      assertThat(tab.awaitTurn()).isTrue();
      assertThat(tab.page().url()).endsWith(seats.get(0).table());
    }
  }

  @Test
  void aGuestWhoseEntryGotNoAnswerJoinsAgainAfterTheStart() {
    Cup cup = Cup.create(server, "'turn_limit': 600");
    cup.guest("Ben");
    try (Tab tab = new Tab(server)) {
      tab.expectFailedRequests();
      tab.open("/tournaments/" + cup.id());
      tab.field("Your name").fill("Ann");
      LostAnswer.afterArrival(tab, "**/join", "Join");
      cup.order("start");
      tab.page().reload();
      tab.field("Your name").fill("Ann");
      tab.button("Join").click();
      tab.awaitText(".players", "· you");
    }
  }

  @Test
  void aGuestEntrantIsCalledAfterReopeningTheBrowser() {
    Cup cup = Cup.create(server, "'turn_limit': 600");
    try (Tab tab = new Tab(server)) {
      tab.expectFailedRequests();
      tab.open("/tournaments/" + cup.id());
      tab.field("Your name").fill("Ann");
      LostAnswer.afterArrival(tab, "**/join", "Join");
      tab.button("Join").click();
      tab.awaitText("[role=status]", "You are Ann");
      tab.page().evaluate("sessionStorage.clear()");
      tab.open("/history");
      tab.awaitText("h1", "History");
      cup.guest("Ben");
      cup.order("start");
      tab.awaitText(".players", "· you");
      assertThat(cup.get().path("standings")).hasSize(2);

      tab.page().evaluate("sessionStorage.clear()");
      tab.page().navigate("about:blank");
      Cup.firstWins(cup.live(1).get(0));
      soon(
          () -> {
            server.advance(Duration.ofSeconds(1));
            return server.services().play().liveCount() == 1;
          });
      tab.open("/");
      tab.awaitText(".players", "· you");
    }
  }

  @Test
  void twoWhoPressRematchMeetAndAnOfferIsSeenOnAnyScreen() {
    Pair pair = pair("tic-tac-toe", "'private':true");
    try (Tab ann = new Tab(server)) {
      ann.sit(pair.ann());
      ann.awaitTurn();
      pair.ben().post("/forfeit", null).expect(204);
      ann.button("Rematch").click();
      ann.awaitText(".side", "Waiting for Ben");
      String second = pair.ben().post("/rematch", null).expect(200).path("table").asText();
      ann.awaitText(".players li:last-child", "Ann");

      ann.link("History").click();
      HttpSeat ben = new HttpSeat(http, second, 1, 0, pair.ben().token(), null);
      ben.post("/forfeit", null).expect(204);
      ann.awaitCount(".activity", 0);
      ben.post("/rematch", null).expect(200);
      ann.awaitText(".activity", "Ben offers a rematch");
      ann.button("Accept").click();
      assertThat(ann.awaitTurn()).isTrue();
      ann.page().reload();
      assertThat(ann.awaitTurn()).isTrue();
    }
  }

  @Test
  void aHostsOwnInviteLeadsToTheTableWhichCanBeCancelled() {
    try (Tab host = new Tab(server);
        Tab second = host.another();
        Tab friend = new Tab(server)) {
      host.open("/play?game=liars-dice");
      host.field("A friend").check();
      host.field("Friends").selectOption("2");
      host.button("Get an invite link").click();
      String invite = host.field("Invite link for seat 2").inputValue();
      String other = host.field("Invite link for seat 3").inputValue();
      second.open(invite);
      second.awaitText("h1", "Invite a friend");

      friend.expectFailedRequests();
      friend.open(invite);
      friend.button("Join").waitFor();
      LostAnswer.afterArrival(friend, "**/api/invites/*", "Join");
      friend.page().reload();
      friend.awaitText(".players li:nth-child(2)", "you");

      // A waiting room may ask for its table just as that closes.
      host.expectFailedRequests();
      second.expectFailedRequests();
      second.button("Cancel this table").click();
      second.awaitText("h1", "Play");
      friend.awaitText("h1", "This table has closed");
      friend.open(other);
      friend.awaitText("h1", "This invite has ended");
    }
  }
}
