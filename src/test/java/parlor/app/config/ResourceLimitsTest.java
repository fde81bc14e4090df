package parlor.app.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResourceLimitsTest {
  @ParameterizedTest
  @CsvSource({
    "auto, 768, 384",
    "auto, 3840, 1920",
    "auto, 50000, 2000",
    "auto, 1, 1",
    "700, 768, 700"
  })
  void anAddressGetsHalfAtMostUnlessTheOperatorSaysOtherwise(String set, int total, int share) {
    Config config = new Config(Map.of("key", set), Map.of(), null);
    assertThat(ResourceLimits.perAddress(config, "key", 2_000, total)).isEqualTo(share);
  }
}
