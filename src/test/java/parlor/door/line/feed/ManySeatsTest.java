package parlor.door.line.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import parlor.door.line.SharedServerRig;
import parlor.testing.HttpSeat;
import parlor.testing.LineClient;
import parlor.testing.Transport;

/** However one of three players goes out, they get their result and the others play on. */
@ParameterizedClass
@EnumSource(Transport.class)
class ManySeatsTest extends SharedServerRig {
  private LineClient ada;
  private LineClient bob;
  private LineClient cy;

  ManySeatsTest(Transport transport) {
    super(transport);
  }

  @BeforeEach
  void seatThree() {
    ada = guest();
    String body =
        "{'game': 'liars-dice', 'seats': ['open', 'open', 'open'], 'turn_limit': 90, 'name': '%s'}";
    HttpSeat table = HttpSeat.create(server().http(), body.formatted(ada.name()));
    bob = guest();
    cy = guest();
    ada.ok("lobby.join {'token': '" + table.token() + "'}");
    bob.ok("lobby.join {'invite': " + table.reply().at("/invites/1") + "}");
    cy.ok("lobby.join {'invite': " + table.reply().at("/invites/2") + "}");
    ada.until("game.your_turn");
    bob.until("game.match_started");
  }

  private void expectPlayWithoutAda(String reason) {
    LineClient.Evt left =
        Stream.generate(cy::next)
            .filter(event -> "player_left".equals(event.text("type")))
            .findFirst()
            .orElseThrow();
    assertThat(left.text("player")).isEqualTo(ada.name());
    assertThat(left.text("reason")).isEqualTo(reason);
    bob.act("{'type': 'bid', 'count': 1, 'face': 1}");
    cy.until("game.your_turn");
  }

  @Test
  void knockedOut() {
    for (int dice = 15; dice > 10; dice--) {
      ada.act("{'type': 'bid', 'count': " + dice + ", 'face': 6}");
      bob.act("{'type': 'call'}");
    }
    expectResult(ada, "LOSS", "normal");
    expectPlayWithoutAda("normal");
    assertThat(ada.drain()).isEmpty();
  }

  @Test
  void timedOut() {
    server().advance(Duration.ofSeconds(90));
    expectResult(ada, "LOSS", "timeout");
    expectPlayWithoutAda("timeout");
  }

  @Test
  void stayedAway() {
    ada.hangUp();
    server().advance(Duration.ofSeconds(60));
    expectPlayWithoutAda("disconnect");
  }
}
