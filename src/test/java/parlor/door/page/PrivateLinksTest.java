package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Route;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.testing.HttpSeat;

/** A link whose secret leaves the address bar still works after a first load that fails. */
class PrivateLinksTest extends TableScreenCase {
  /** Opens a link while these requests fail, and reloads once they work. */
  private void reloadAfterFailure(String link, String requests, String complaint) {
    tab.expectFailedRequests();
    tab.page().route(requests, Route::abort);
    tab.open(link);
    tab.awaitText("main", complaint);
    tab.page().reload();
    tab.awaitText("main", complaint);
    tab.page().unrouteAll();
    tab.page().reload();
  }

  @ParameterizedTest
  @CsvSource({"**/api/tables/*, cannot be reached", "**/screens/table.js, did not load"})
  void aSeat(String requests, String complaint) {
    HttpSeat seat = HttpSeat.create(server.http(), "{'game':'connect4'}");
    reloadAfterFailure("/tables/" + seat.table() + "?token=" + seat.token(), requests, complaint);
    tab.awaitText("main", "Your turn");
    assertThat(tab.page().url()).doesNotContain("token");
    assertThat(tab.page().evaluate("sessionStorage['parlor.link-token']").toString())
        .doesNotContain(seat.token());
  }

  @Test
  void aReplay() {
    HttpSeat seat = HttpSeat.create(server.http(), "{'game':'connect4'}");
    seat.post("/forfeit", null).expect(204);
    reloadAfterFailure(
        "/matches/" + seat.id() + "?token=" + seat.token(),
        "**/api/matches/*",
        "cannot be reached");
    tab.awaitText("main", "wins by forfeit");
    tab.page().waitForURL("**token=" + seat.reply().path("watch").asText());
    assertThat(tab.storage()).doesNotContain(seat.token());
  }

  @Test
  void aSignIn() {
    String link =
        server
            .http()
            .post("/admin/import", server.operatorToken(), "name\nAda")
            .expect(200)
            .at("/members/0/link")
            .asText();
    reloadAfterFailure(link, "**/api/sign-in/preview", "cannot be reached");
    tab.button("Sign in as Ada").waitFor();
    assertThat(tab.page().url()).doesNotContain("code");
  }
}
