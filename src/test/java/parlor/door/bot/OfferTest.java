package parlor.door.bot;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import parlor.testing.BotClient;

class OfferTest extends BotCase {
  private static List<String> offer(BotClient maker, BotClient taker) {
    return List.of(
        "/bot/challenge/" + maker.challenge(taker.player()).expect(201).get("id").asText(),
        "/bot/seeks/" + maker.post("/bot/seeks", "{}").expect(201).get("seekId").asText());
  }

  @Test
  void anIdFromBeforeARestartTakesNoOtherOffer() {
    BotClient taker = anonymous();
    List<String> old = offer(anonymous(), taker);
    server.restart(Duration.ZERO);
    assertThat(offer(anonymous(), taker)).doesNotContainAnyElementsOf(old);
    old.forEach(path -> assertEmpty(taker.at(http()).post(path + "/accept"), 404));
  }
}
