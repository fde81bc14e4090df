package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.StartFailure;
import parlor.testing.Http;
import parlor.testing.HttpSeat;
import parlor.testing.Ports;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** An operator's own board module, in the folder that {@code games.<id>.board} names. */
class OwnBoardTest {
  @TempDir Path data;
  @TempDir Path folder;

  private TestServer serving(Path board, String setting) {
    return new TestServer(data, "games.tic-tac-toe.board=" + board, setting);
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  @Test
  void theManualsExampleIsPlayedUnderAPathPrefix() {
    int port = Ports.next();
    String url = "http://127.0.0.1:" + port + "/club";
    try (TestServer server =
            new TestServer(
                data,
                "http-port=" + port,
                "http.public-url=" + url,
                BoardDataCase.hosting("last-straw", "docs/examples/last_straw.py"),
                "games.last-straw.board=docs/examples/last-straw-board");
        Tab tab = new Tab(server)) {
      tab.open(url + "/play");
      assertThat(tab.find(".games .load").evaluate("bar => getComputedStyle(bar).fill"))
          .as("from its stylesheet")
          .isEqualTo("rgb(26, 107, 78)");
      HttpSeat seat = HttpSeat.create(server.http(), "{'game':'last-straw'}");
      tab.open(url + "/tables/" + seat.table() + "?token=" + seat.token());
      tab.awaitTurn();
      tab.assertAccessible();
      while (tab.awaitTurn()) {
        tab.find(".straw button:enabled").last().press("Enter");
      }
      tab.link("Replay").click();
      tab.awaitCount(".straw button:has-text('?')", 0);
      tab.button("Start").click();
      tab.awaitText(".straw h2", "The camel carries 0 of 21");
    }
  }

  @Test
  void aModuleThatFailsGivesWayAndItsRepairShowsOnAReload() throws IOException {
    write("board.js", "");
    try (TestServer server = serving(folder, "members.only=false");
        Tab tab = new Tab(server)) {
      HttpSeat seat =
          HttpSeat.create(
              server.http(),
              "{'game':'tic-tac-toe','name':'Ann','seats':['open','open'],'private':false}");
      HttpSeat friend = seat.invite(1, "Bo");
      String throwing =
          "const fail = () => null.x;"
              + " export default { picture: fail, mark: fail, apply: fail, pause: fail, InteractiveBoard: fail };";
      int cell = 0;
      for (String module : List.of("export default {", throwing)) {
        write("board.js", module);
        tab.open("/");
        BoardDataCase.awaitOnWall(tab, ".stage .data-grid");
        tab.sit(seat);
        tab.awaitText(".board-notice", "could not be drawn");
        tab.cell("Cell " + cell++).click();
        friend.move(cell++);
        tab.awaitCount(".data-grid .data-piece", cell);
      }
      write("board.js", "export default { InteractiveBoard: ({ view }) => view.board.join('|') };");
      tab.page().reload();
      tab.awaitText(".arena", "0|1|0|1|");
    }
  }

  @Test
  void onlyTheBoardsOwnFilesAreServedAndToAnyone(@TempDir Path elsewhere) throws IOException {
    for (String name :
        List.of("board.js", "art/x.png", ".env.js", ".git/x.js", "game.py", "x.html")) {
      write(name, "1");
    }
    Files.write(folder.resolve("large.js"), new byte[(2 << 20) + 1]);
    Files.createDirectory(folder.resolve("folder.js"));
    Files.createSymbolicLink(
        folder.resolve("link.js"), Files.writeString(elsewhere.resolve("x.js"), "1"));
    try (TestServer server = serving(folder, "members.only=true")) {
      Http http = server.http();
      assertThat(http.get("/api/games").expect(200).findValuesAsText("board_url"))
          .containsExactly("/game-boards/tic-tac-toe/board.js");
      String path = "/game-boards/tic-tac-toe/";
      Http.Answer module = http.get(path + "board.js");
      assertThat(module.header("Content-Type")).startsWith("text/javascript");
      assertThat(module.header("Cache-Control")).isEqualTo("no-cache");
      assertThat(http.get(path + "art/x.png").header("Content-Type")).isEqualTo("image/png");
      assertThat(http.get(path + "board.css").status()).isEqualTo(200);
      for (String name :
          List.of(
              ".env.js",
              ".git/x.js",
              "game.py",
              "x.html",
              "large.js",
              "folder.js",
              "link.js",
              "none.js",
              "art",
              "../" + elsewhere.getFileName() + "/x.js",
              "%2e%2e/x.js")) {
        assertThat(http.get(path + name).status()).as(name).isEqualTo(404);
      }
      assertThat(http.get("/game-boards/connect4/board.js").status()).isEqualTo(404);
    }
  }

  @Test
  void aMissingFolderOrModuleStopsTheStart() {
    assertThatThrownBy(() -> serving(folder.resolve("gone"), "members.only=false"))
        .isInstanceOf(StartFailure.class)
        .hasMessageContainingAll("games.tic-tac-toe.board", "gone is not a folder");
    assertThatThrownBy(() -> serving(folder, "members.only=false"))
        .isInstanceOf(StartFailure.class)
        .hasMessageContaining(folder + " has no readable board.js");
  }
}
