package parlor.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Json;

class PlayerTest {
  @ParameterizedTest
  @CsvSource({"anon, ANONYMOUS_BOT", "anonymous, BOT"})
  void bothKindsOfBotAreStoredAsOne(String team, Player.Kind kind) throws IOException {
    String stored =
        "{\"id\":\"bot:team:%s:x\",\"name\":\"%s/x\",\"kind\":\"BOT\",\"botApi\":true}"
            .formatted(team, team);
    Player bot = Json.MAPPER.readValue(stored, Player.class);
    assertThat(bot.kind()).isEqualTo(kind);
    assertThat(bot.isBot()).isTrue();
    assertThat(Json.bytes(bot)).asString(UTF_8).isEqualTo(stored);
  }

  @Test
  void aSeatTokenAndItsEpochAreStoredLast() throws IOException {
    String stored =
        "{\"id\":\"user:1\",\"name\":\"Ann\",\"kind\":\"ACCOUNT\",\"tokenHash\":\"ab\",\"botApi\":false,\"tokenEpoch\":2}";
    assertThat(Json.bytes(Json.MAPPER.readValue(stored, Player.class)))
        .asString(UTF_8)
        .isEqualTo(stored);
  }
}
