package parlor.door.line.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import parlor.account.Accounts;
import parlor.door.line.OwnServerRig;
import parlor.match.Ids;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Sse;
import parlor.testing.Transport;

/** Someone else has a seat token of an account, whose own token is then replaced. */
class StoppedSeatTokenTest extends OwnServerRig {
  private Accounts.Issued owner;
  private HttpSeat seat;
  private HttpSeat opponent;

  StoppedSeatTokenTest() {
    super(Transport.TELNET);
  }

  @BeforeEach
  void sitDown() {
    serve();
    owner = account();
    String body = "{\"game\": \"battleship\", \"seats\": [\"open\", \"open\"], \"private\": true}";
    seat =
        HttpSeat.of(
            server().http(), server().http().post("/api/games", owner.token(), body).expect(200));
    opponent = seat.invite(1, "Ben");
  }

  private String reissue() {
    return server().services().accounts().reissue(owner.account().id()).join().token();
  }

  @Test
  void aLineSessionLosesTheSeatAtOnceAndForGood() {
    String join = "lobby.join {'token': '" + seat.token() + "'}";
    LineClient thief = guest();
    thief.ok(join);
    thief.until("game.match_started");
    String token = reissue();
    expectClose(thief, "disconnected");
    LineClient own = connect().hello().loginToAccount(token);
    own.until("game.match_started");
    own.act("{'type': 'place_fleet', 'random': true}");
    for (int start = 0; start < 2; start++) {
      LineClient again = back(thief);
      again.refused("UNKNOWN_SUBJECT", seat.id() + " game.view");
      again.refused("NOT_FOUND", join);
      assertThat(again.drain()).isEmpty();
      server().restart(Duration.ZERO);
    }
    server().tableOf(seat.id()).forfeit(Ids.parseMatch(seat.id()), 1).join();
    server().restart(Duration.ZERO);
    assertThat(back(thief).drain()).isEmpty();
  }

  @Test
  void aStreamSessionThatShowedItEnds() {
    int port = server().httpPort();
    try (Sse onOpening = Sse.open(port, seat.token());
        Sse onSubscribing = Sse.open(port, null);
        Sse opponents = Sse.open(port, opponent.token())) {
      onSubscribing.subscribe(seat.table(), "overview", seat.token()).expect(204);
      reissue();
      assertThat(onOpening.next()).isNull();
      assertThat(onSubscribing.next()).isNull();
      opponents.focus(seat.table()).expect("snapshot");
    }
    try (Sse later = Sse.open(port, seat.token())) {
      assertThat(later.hello().body().path("tables")).isEmpty();
      later.subscribe(seat.table(), "focus", seat.token()).expect(404);
    }
  }
}
