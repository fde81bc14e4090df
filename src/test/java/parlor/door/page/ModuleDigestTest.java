package parlor.door.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Resources;

class ModuleDigestTest {
  private static final String WORKER = "stream/worker.js";

  @ParameterizedTest
  @CsvSource({
    "stream/worker.js, true",
    "stream/frame-reader.js, true",
    "lib/api.js, true",
    "screens/wall.js, false"
  })
  void theWorkersNameChangesWithAllThatItRuns(String edited, boolean changes) {
    String name =
        ModuleDigest.of(
            WORKER,
            file ->
                new String(Resources.read("page/" + file), UTF_8)
                    + (file.equals(edited) ? ";" : ""));
    assertThat(!name.equals(ModuleDigest.of(WORKER))).isEqualTo(changes);
  }
}
