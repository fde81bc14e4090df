package parlor.door.api.lobby;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.base.Tokens;
import parlor.match.Series;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Sse;

/** What a player is told of their own matches. */
class ActivityTest extends LobbyCase {
  private Sse following(String... tokens) {
    Sse stream = open();
    for (String token : tokens) {
      stream.subscribe("me", "overview", token).expect(204);
    }
    return stream;
  }

  private List<String> keysSent(Sse stream) {
    return sentSoFar(stream).stream()
        .filter(frame -> frame.type().equals("activity"))
        .map(frame -> frame.body().path("key").asText())
        .toList();
  }

  @Test
  void aHostHearsOfTheFriendTheTurnsAndTheEnd() {
    HttpSeat ann = create("{'game':'tic-tac-toe','name':'Ann','seats':['open','open']}");
    String key = activity(ann.token()).path("key").asText();
    assertThat(activity(ann.token()).at("/matches/0/state").asText()).isEqualTo("waiting");
    Sse stream = following(ann.token());
    Sse stranger = following(Tokens.random());

    HttpSeat ben = ann.invite(1, "Ben");
    assertThat(keysSent(stream)).containsExactly(key);
    assertThat(activity(ann.token()).at("/matches/0"))
        .isEqualTo(
            LineClient.json(
                "{'table':'"
                    + ann.table()
                    + "','match':1,'game':'tic-tac-toe','state':'live','seat':0,'seat_names':['Ann','Ben'],'your_turn':true,'seq':0,'timed':false,'tournament':null}"));
    ann.move(4);
    assertThat(keysSent(stream)).containsExactly(key);
    assertThat(activity(ann.token()).at("/matches/0/your_turn").asBoolean()).isFalse();
    ben.post("/forfeit", null).expect(204);
    assertThat(keysSent(stream)).containsExactly(key);
    assertThat(tablesOf(ann.token())).isEmpty();
    assertThat(keysSent(stranger)).isEmpty();
  }

  @Test
  void aSessionFollowsSeveralPlayersAndDropsEachAlone() {
    String ada = account("Ada");
    String bo = account("Bo");
    Sse stream = following(ada, bo);
    stream.subscribe("me", "overview", null).expect(401);
    post("/api/unsubscribe", ada, "{'session':'" + stream.session() + "','table':'me'}")
        .expect(204);
    post("/api/games", ada, "{'game':'connect4'}").expect(200);
    post("/api/games", bo, "{'game':'connect4'}").expect(200);
    assertThat(keysSent(stream)).containsExactly(activity(bo).path("key").asText());
  }

  @Test
  void followingAPlayerPutsNoPrivateTableOnTheWall() {
    String ada = account("Ada");
    Sse stream = following(ada).overview("*");
    post("/api/games", ada, "{'game':'connect4'}").expect(200);
    server.advance(FLUSH);
    assertThat(sentSoFar(stream)).extracting(Sse.Message::type).containsExactly("activity");
  }

  @Test
  void aSeriesStaysListedBetweenItsMatches() {
    Pair pair = pair("tic-tac-toe", "'best_of':3");
    Sse stream = following(pair.ben().token());
    pair.ben().post("/forfeit", null).expect(204);
    assertThat(keysSent(stream)).isNotEmpty();
    assertThat(activity(pair.ben().token()).at("/matches/0/state").asText())
        .isEqualTo("between_games");
    server.advance(Series.PAUSE);
    stream.expect("activity");
    assertThat(activity(pair.ben().token()).at("/matches/0/match").asInt()).isEqualTo(2);
    assertThat(keysSent(stream)).isEmpty();
  }

  @Test
  void aGuestEntrantFindsEachRoundAfterTheLastTableHasClosed() {
    Cup cup = Cup.create(server, "'turn_limit':600");
    String ann = cup.guest("Ann");
    cup.guest("Ben");
    Sse stream = following(ann);
    Cup.firstWins(cup.order("start").live(1).get(0));
    soon(
        () -> {
          server.advance(Duration.ofSeconds(1));
          return !tablesOf(ann).isEmpty();
        });
    server.advance(Duration.ofSeconds(31));
    assertThat(keysSent(stream)).hasSizeGreaterThanOrEqualTo(3);
    assertThat(activity(ann).at("/matches/0/tournament").asText()).isEqualTo(cup.id());
    assertThat(server.services().play().ofToken(Tokens.hash(ann))).isPresent();
  }

  @Test
  void aWaitingTableIsCancelledByWhoeverSitsThereAndOnlyUntilItStarts() {
    HttpSeat ann = create("{'game':'connect4','seats':['open','open']}");
    Sse stream = following(ann.token());
    as(ann.reply().path("watch").asText(), ann).post("/cancel", null).expect(403);
    ann.post("/cancel", null).expect(204);
    assertThat(keysSent(stream)).hasSize(1);
    assertThat(tablesOf(ann.token())).isEmpty();
    post("/api/invites/" + ann.reply().at("/invites/1").asText(), null, null).expect(404);

    Pair started = pair("connect4", "'best_of':3");
    started.ann().post("/cancel", null).expect(409);
    started.ben().post("/forfeit", null).expect(204);
    started.ben().post("/cancel", null).expect(409);
    assertThat(tablesOf(started.ann().token())).containsExactly(started.table());
  }
}
