package parlor.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.Cup;
import parlor.testing.HttpSeat;
import parlor.testing.TestServer;

class HiddenNamesTest {
  private static TestServer serverWithNames(Path data) {
    TestServer server = new TestServer(data, "admin.token=admin");
    HttpSeat.create(server.http(), "{'game': 'tic-tac-toe', 'name': 'Ann', 'private': false}");
    Cup.create(server, "'name': 'Spring Cup'");
    return server;
  }

  private static void hide(TestServer server, String name) {
    server
        .http()
        .post("/admin/hide", "admin", Json.object().put("name", name).toString())
        .expect(200);
  }

  private static String lists(TestServer server) {
    return server.http().get("/api/tables").text() + server.http().get("/api/tournaments").text();
  }

  @Test
  void twoServersInOneProcessEachHideTheirOwn(@TempDir Path oneData, @TempDir Path otherData) {
    try (TestServer one = serverWithNames(oneData)) {
      hide(one, "Ann");
      try (TestServer other = serverWithNames(otherData)) {
        hide(other, "Spring Cup");
        for (int start = 0; start < 2; start++) {
          assertThat(lists(one)).contains("hidden-", "Spring Cup").doesNotContain("Ann");
          assertThat(lists(other)).contains("hidden-", "Ann").doesNotContain("Spring Cup");
          other.restart(Duration.ZERO);
        }
        one.http().post("/api/accounts", null, "{\"name\": \"Ann\"}").expect(409);
        other.http().post("/api/accounts", null, "{\"name\": \"Ann\"}").expect(201);
      }
      assertThat(lists(one)).contains("hidden-").doesNotContain("Ann");
    }
  }
}
