package parlor.match.record;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import parlor.base.Json;
import parlor.base.Refusal;
import parlor.games.catalog.Games;

/** Any file gives a replay that can be sent, or a short refusal. */
public final class PlaybackFuzz {
  private PlaybackFuzz() {}

  public static void fuzzerTestOneInput(byte[] input) {
    try {
      JsonNode replay = Playback.of(input, Games::builtIn, id -> Optional.empty());
      assertThat(Json.bytes(replay)).isNotEmpty();
      assertThat(replay.path("views").size()).isIn(0, replay.path("events").size() + 1);
    } catch (Refusal refusal) {
      assertThat(Json.bytes(refusal.getMessage())).hasSizeLessThan(2_000);
    }
  }
}
