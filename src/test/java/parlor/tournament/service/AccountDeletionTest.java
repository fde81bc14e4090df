package parlor.tournament.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.account.WithAccounts;
import parlor.games.catalog.Games;
import parlor.match.record.Audit;
import parlor.match.record.MatchRecord;
import parlor.match.record.RecordFile;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;

class AccountDeletionTest extends WithAccounts {
  @Test
  void theNameIsFreeAndOffTheBoardsAndOldMatchesStillVerify() {
    Accounts.Issued ada = server.signUp("Ada");
    Accounts.Issued ben = server.signUp("Ben");
    String rook = bot(ada.token(), "rook");
    Cup cup =
        Cup.create(server, "'rated': true, 'games_per_pairing': 1").enter(ada, ben).order("start");
    Cup.firstWins(cup.live(1).get(0));
    cup.finished();
    assertThat(me(ada.token()).path("ratings").findValuesAsText("game"))
        .containsExactly("tic-tac-toe");
    HttpSeat live = seat(ada.token(), FOR_TWO);
    live.invite(1, "Cy");
    HttpSeat waiting = seat(ada.token(), FOR_TWO);
    HttpSeat series = seat(ada.token(), "{'game': 'connect4', 'best_of': 5}");

    delete("/api/me", anotherDevice(ada.token())).expect(204);

    assertThat(server.services().play().seatsOf(ada.account().id())).isEmpty();
    assertThat(
            http.get("/api/tables/" + live.table() + "/matches")
                .expect(200)
                .at("/0/winner")
                .asInt())
        .isEqualTo(1);
    http.get("/api/invites/" + waiting.reply().at("/invites/1").asText()).expect(404);
    series.get("/view").expect(404);
    restart();
    http.get("/api/me", ada.token()).expect(401);
    http.get("/bot/account", rook).expect(401);
    assertThat(http.get("/api/ratings/tic-tac-toe").expect(200).findValuesAsText("player"))
        .containsExactly("Ben");
    JsonNode newcomer = me(account("Ada"));
    assertThat(List.of("ratings", "bots", "tournaments"))
        .allMatch(list -> newcomer.path(list).isEmpty());
    assertThat(http.get("/api/matches?player=Ada").expect(200)).isEmpty();
    MatchRecord record = RecordFile.read(http.get("/api/matches/m1").text().getBytes(UTF_8)).get(0);
    assertThatCode(() -> Audit.check(record, Games.builtIn(record.game())))
        .doesNotThrowAnyException();
  }

  @Test
  void aDeletionThatAStopCameBetweenIsFinishedAtTheStart() {
    Accounts.Issued ada = server.signUp("Ada");
    bot(ada.token(), "rook");
    seat(ada.token(), "{'game': 'connect4'}");
    server.services().accounts().beginDeleting(ada.account().id()).join();
    post("/api/accounts", null, "{'name': 'Ada'}").expect(409);
    restart();
    await().until(() -> server.services().accounts().all().findAny().isEmpty());
    assertThat(server.services().play().seatsOf(ada.account().id())).isEmpty();
    bot(account("Ada"), "rook");
  }

  @Test
  void whoeverTakesADeletedBotsNameGetsNoneOfItsPrivateMatches() {
    String ada = account("Ada");
    String rook = bot(ada, "rook");
    HttpSeat secret = seat(rook, "{'game': 'tic-tac-toe'}");
    secret.playOut();
    http.get("/api/matches/" + secret.id(), rook).expect(200);
    delete("/api/me/bots/club/rook", ada).expect(204);
    http.get("/api/matches/" + secret.id(), bot(account("Eve"), "rook")).expect(404);
    http.get("/api/matches/" + secret.id(), secret.token()).expect(404);
  }

  @Test
  void norItsLineSessionWithTheResultsThatItMissed() {
    String rook = bot(null, "rook");
    try (LineClient old = telnet().loginToAccount(rook)) {
      old.ok("lobby.play {'game': 'tic-tac-toe'}");
      old.until("game.match_started");
      delete("/api/me", rook).expect(204);
    }
    try (LineClient successor = telnet().loginToAccount(bot(null, "rook"))) {
      assertThat(successor.drain()).isEmpty();
    }
  }
}
