package parlor.door.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.microsoft.playwright.options.BoundingBox;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import parlor.base.Json;
import parlor.games.dicechess.DiceChess;
import parlor.testing.HttpSeat;
import parlor.testing.Tab;
import parlor.testing.TestServer;

/** The rare turns of Dice Chess. Most are played on the board alone, which takes any position. */
class ChessBoardTest {
  private static final DiceChess RULES = new DiceChess();

  private static final String MOUNT =
      """
      async ([dfen, dice, options]) => {
        const { h, render } = await import('/page/lib/html.js');
        const { InteractiveBoard: Surface } = await import('/page/boards/dicechess/interactive-board.js');
        const turn = { question: { options: JSON.parse(options) }, act: (action) => (window.sent = action.moves) };
        const entries = [{ event: { seq: 1, kind: 'dice_rolled', player: 0, dice } }];
        const surface = h(Surface, { view: { dfen, last: [] }, entries, names: [], seat: 0, turn });
        render(h('div', { class: 'table' }, h('div', { class: 'arena' }, surface)), document.querySelector('main'));
      }
      """;

  @TempDir Path data;

  @Test
  void castlingPromotionEnPassantTakingBackAndDragging() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      tab.open("/history");
      tab.find(".empty").waitFor();

      mount(tab, "4k3/1P6/8/8/8/8/8/4K2R w K - 0 1 PRK", 6, 1, 4);
      move(tab, "e1", "g1");
      assertThat(tab.boardLabels().toString())
          .contains("f1, white rook", "g1, white king", "h1, empty");
      assertThat(tab.find(".piece-die").evaluateAll("all => all.map(die => die.ariaLabel)"))
          .isEqualTo(List.of("king, spent", "pawn", "rook, spent"));
      tab.button("Take back").click();
      tab.awaitCount(".piece-die.spent", 0);
      move(tab, "b7", "b8");
      tab.button("Promote to knight").click();
      assertThat(tab.boardLabels().toString()).contains("b8, white knight");
      move(tab, "e1", "g1");
      assertThat(tab.page().evaluate("sent")).isEqualTo(List.of("b7b8n", "e1g1"));

      mount(tab, "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2 PQK", 1, 5, 6);
      BoundingBox from = tab.cell("e5").boundingBox();
      tab.page().mouse().move(from.x + 10, from.y + 10);
      tab.page().mouse().down();
      tab.page().mouse().move(from.x - 10, from.y - 10);
      tab.awaitCount(".target", 2);
      tab.page().mouse().up();
      tab.awaitCount(".piece-die.spent", 1);
      assertThat(tab.boardLabels().toString()).contains("d6, white pawn", "d5, empty", "e5, empty");
    }
  }

  @Test
  void aForcedPassIsExplained() {
    try (TestServer server = new TestServer(data);
        Tab tab = new Tab(server)) {
      // Three first rolls in ten have neither a pawn nor a knight.
      HttpSeat seat;
      do {
        seat = HttpSeat.create(server.http(), "{'game':'dicechess','name':'Ann','private':false}");
        seat.awaitTurn();
        seat.post("/forfeit", null);
      } while (!seat.get("/events").json().path(1).path("line").asText().equals("Ann cannot move"));

      tab.open("/matches/" + seat.id() + "?move=2");
      tab.awaitText(".passes", "Ann had to pass: no ");
      tab.awaitCount(".piece-die.spent", 3);
      tab.button("Forward").click();
      tab.awaitText(".passes", "Ann had to pass last turn: no ");
    }
  }

  private static void mount(Tab tab, String dfen, Integer... dice) {
    ArrayNode options = Json.array();
    RULES
        .options(new DiceChess.State(dfen, List.of(dice), List.of(), 1), 0)
        .forEach(action -> options.addObject().set("action", action));
    tab.page().evaluate(MOUNT, List.of(dfen, List.of(dice), options.toString()));
  }

  private static void move(Tab tab, String from, String to) {
    tab.click(tab.cell(from));
    tab.click(tab.cell(to));
  }
}
