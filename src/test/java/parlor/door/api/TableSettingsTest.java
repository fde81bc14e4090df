package parlor.door.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.testing.HttpSeat;
import parlor.testing.TestServer;

/** What a client learns of one table: by an invite, by a token, and once the table has closed. */
class TableSettingsTest {
  @TempDir Path data;

  @Test
  void anInviteShowsItsTableAndStaysUnused() {
    try (TestServer server = new TestServer(data)) {
      HttpSeat host =
          HttpSeat.create(
              server.http(),
              "{'game':'connect4','name':'Ann','seats':['open','open'],'turn_limit':30}");
      String invite = "/api/invites/" + host.reply().path("invites").path(1).asText();

      JsonNode table = server.http().get(invite).expect(200);
      assertThat(table.path("seat_names").path(0).asText()).isEqualTo("Ann");
      assertThat(table.path("open_seats")).hasToString("[1]");
      assertThat(table.path("turn_limit").asInt()).isEqualTo(30);
      assertThat(table.has("watch")).isFalse();

      HttpSeat friend = host.invite(1, "Bo");
      server.http().get(invite).expect(404);
      assertThat(
              server
                  .http()
                  .get("/api/tables/" + host.table(), friend.token())
                  .expect(200)
                  .path("undo"))
          .hasToString("false");
    }
  }

  @Test
  void aClosedTableStillAnswersThoseItLetIn() {
    try (TestServer server = new TestServer(data)) {
      HttpSeat seat = HttpSeat.create(server.http(), "{'game':'tic-tac-toe'}");
      String path = "/api/tables/" + seat.table();
      JsonNode open = server.http().get(path, seat.token()).expect(200);
      assertThat(open.path("undo")).hasToString("true");
      assertThat(open.path("closed")).hasToString("false");

      seat.playOut();
      server.restart(Duration.ofMinutes(1));
      server.advance(Duration.ofMinutes(1));

      JsonNode closed = server.http().get(path, seat.token()).expect(200);
      assertThat(closed.path("closed")).hasToString("true");
      assertThat(closed.path("seat")).hasToString("0");
      assertThat(server.http().get(path).expect(404))
          .isEqualTo(server.http().get("/api/tables/t999").expect(404));
    }
  }
}
