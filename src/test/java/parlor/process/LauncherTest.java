package parlor.process;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LauncherTest {
  @Test
  void aChildKeepsItsOwnDatabaseUnlessTheStoreIsSetByVariables() {
    Map<String, String> environment =
        new HashMap<>(
            Map.of("DATABASE_URL", "postgres://bot:x@h/openings", "PGPASSWORD", "x", "HOME", "/"));
    Launcher.removeStore(environment);
    assertThat(environment).containsOnlyKeys("DATABASE_URL", "PGPASSWORD", "HOME");

    environment.put("PARLOR_STORE_PASSWORD", "x");
    Launcher.removeStore(environment);
    assertThat(environment).containsOnlyKeys("HOME");
  }
}
