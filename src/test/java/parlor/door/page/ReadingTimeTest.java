package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import parlor.match.Ids;
import parlor.match.Series;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.Play;
import parlor.testing.Tab;
import parlor.testing.TestTable;

/** How long a result and a reveal stay. Every tab asks for reduced motion. */
class ReadingTimeTest extends TableScreenCase {
  /** A timer may fire a little early. */
  private static final double ABOUT_THREE_SECONDS = 2_800;

  private static final String RECORD =
      """
      (selector) => {
        const stays = ((window.stays ??= {})[selector] = []);
        const textOf = () => document.querySelector(selector)?.textContent;
        const now = () => performance.now() + pauses.skipped;
        let [text, since] = [textOf(), now()];
        // A text counts from before it was drawn, which on a busy machine can take any time.
        let beforeDrawing = performance.now();
        setInterval(() => (beforeDrawing = performance.now()), 10);
        new MutationObserver(() => {
          if (textOf() !== text) {
            text && stays.push(now() - since);
            [text, since] = [textOf(), beforeDrawing + pauses.skipped];
          }
        }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
      }
      """;

  private void record(String selector) {
    tab.page().evaluate(RECORD, selector);
  }

  /** So many texts have come and gone there, and each could be read. */
  private void assertStayed(String selector, int count) {
    assertThat((List<?>) tab.page().evaluate("selector => stays[selector]", selector))
        .hasSize(count)
        .allSatisfy(
            stay -> assertThat(((Number) stay).doubleValue()).isGreaterThan(ABOUT_THREE_SECONDS));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",'turn_limit':600"})
  void aSpectatorReadsEachRevealAndTheResultHoweverFastTheyCome(String limit) {
    List<HttpSeat> seats =
        seat("liars-dice", "'private':false,'best_of':3" + limit, "Ann", "Bo", "Cy");
    HttpSeat ann = seats.get(0);
    tab.open("/tables/" + ann.table());
    tab.awaitText(".status", "Ann to");
    record(".felt .verdict");
    record(".status.over strong");
    for (int dice = 15; dice > 13; dice--) {
      ann.act(allSixes(dice));
      seats.get(1).act(CALL);
    }
    ann.post("/forfeit", null).expect(204);
    seats.get(2).post("/forfeit", null).expect(204);
    server.advance(Series.PAUSE);

    tab.awaitText(".side header", "Match 2");
    assertStayed(".felt .verdict", 2);
    assertStayed(".status.over strong", 1);
    tab.page().reload();
    tab.link("Last match: Bo wins by forfeit").click();
    tab.find(".stepper").waitFor();
    assertThat(tab.page().url()).contains("/matches/" + ann.id());
  }

  @Test
  void aPlayerOnTheClockWaitsForNoPauseAndReadsBesideTheBoard() {
    List<HttpSeat> seats = seat("liars-dice", "'best_of':3,'turn_limit':600", "Ann", "Bo", "Cy");
    HttpSeat ann = seats.get(0);
    HttpSeat bo = seats.get(1);
    // Bo also answers beside the page, so a question may be past when the page asks for it.
    tab.expectFailedRequests();
    tab.sit(bo);
    tab.awaitText(".status", "Ann to");
    tab.page().evaluate("pauses.areEndless = true");
    record(".last-round .verdict span");
    for (int dice = 15; dice > 13; dice--) {
      ann.act(allSixes(dice));
      bo.act(CALL);
    }
    ann.act(allSixes(13));
    tab.awaitText(".felt", "13 dice in play");
    assertThat(tab.awaitTurn()).isTrue();
    tab.awaitText(".last-round", "Bo called 14 sixes");
    assertStayed(".last-round .verdict span", 1);

    ann.post("/forfeit", null).expect(204);
    seats.get(2).post("/forfeit", null).expect(204);
    tab.awaitText(".status", "You win by forfeit");
    server.advance(Series.PAUSE);
    tab.awaitText(".status", "Your turn");
    tab.link("Last match: You win by forfeit").click();
    tab.find(".stepper").waitFor();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ",'turn_limit':600"})
  void whoeverIsOutOfASeriesMatchSeesItsResultAtOnceAndWaitsForNoReveal(String limit) {
    List<HttpSeat> seats = seat("liars-dice", "'best_of':3" + limit, "Ann", "Bo", "Cy");
    tab.expectFailedRequests();
    tab.sit(seats.get(2));
    tab.awaitText(".status", "Ann to");
    tab.page().evaluate("pauses.areEndless = true");
    seats.get(0).act(allSixes(15));
    seats.get(1).act(CALL);
    seats.get(2).post("/forfeit", null).expect(204);
    seats.get(0).act(allSixes(9));
    seats.get(0).post("/forfeit", null).expect(204);
    tab.awaitText(".status.over", "Bo wins");
    server.advance(Series.PAUSE);
    tab.awaitText(".side header", "Match 2");
    tab.awaitText(".last-match", "Bo wins");
  }

  @Test
  void aTournamentKeepsAResultInViewWhenTheNextMatchBeginsAtOnce() {
    Cup cup = Cup.create(server, "'turn_limit': 600");
    cup.guest("Bo");
    // Ann's moves are made for her, so a question may be past when her tab asks for it.
    tab.expectFailedRequests();
    tab.open("/tournaments/" + cup.id());
    tab.field("Your name").fill("Ann");
    tab.button("Join").click();
    tab.awaitText("[role=status]", "You are Ann");
    cup.order("start");
    tab.find(".arena").waitFor();
    TestTable first = cup.live(1).get(0);
    try (Tab room = new Tab(server)) {
      room.open("/tournaments/" + cup.id());
      Duration flush = Duration.ofMillis(250);
      room.advanceUntil(flush, () -> room.find(".thumbnail").count() == 1);
      room.page().evaluate(RECORD, ".thumbnail .tag");
      Cup.firstWins(first);
      room.advanceUntil(
          flush, () -> room.page().evaluate("stays['.thumbnail .tag'].length").equals(1));
      assertThat(((Number) room.page().evaluate("stays['.thumbnail .tag'][0]")).doubleValue())
          .isGreaterThan(ABOUT_THREE_SECONDS);
    }
    tab.awaitText(".last-match", "win");
    assertThat(tab.find(".last-match").getAttribute("href"))
        .contains("/matches/" + Ids.match(Play.match(first).id()));
  }
}
