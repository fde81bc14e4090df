package parlor.games.program.board;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static parlor.testing.LineClient.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import parlor.base.Json;
import parlor.game.check.ContractViolation;
import parlor.game.display.Choice;
import parlor.games.ReplyPart;
import parlor.testing.Manual;

class BoardDataTest {
  private static BoardData board(String parts) {
    return board(json("{'board_data': [" + parts + "]}"));
  }

  private static BoardData board(JsonNode view) {
    return BoardData.of(new ReplyPart("", view), 2).orElseThrow();
  }

  @Test
  void hexagonsAreDrawnAsARhombusWithItsEdges() {
    assertThat(
            board(
                    "{'kind': 'hex', 'cells': [' x.', 'xx.', '.. '], 'last': ['c1'],"
                        + " 'highlight': ['a2', 'b2'], 'edges': {'top': 'red', 'left': 'blue'}}")
                .picture(0))
        .containsExactly(
            "   a b c", " 1   x .", "  2[x x].", "   3 . .", "Edges: top red, left blue");
  }

  @Test
  void aGridIsTurnedOnlyForTheSeatsThatItNames() {
    BoardData board =
        board("{'kind': 'grid', 'cells': [['10', '.'], ['.', 'x']], 'flip_for': [1]}");
    assertThat(board.picture(0)).containsExactly("    a  b", " 1 10  .", " 2  .  x");
    assertThat(board.picture(1)).containsExactly("    b  a", " 2  x  .", " 1  . 10");
  }

  @Test
  void aLongListIsBrokenBetweenItsItemsAndPunctuationStaysReadable() {
    String hand =
        Collections.nCopies(7, "{'name': 'skip', 'text': 'Skip', 'color': 'red'}").toString();
    assertThat(
            board(
                    "{'kind': 'cards', 'seat': 0, 'cards': %s},".formatted(hand)
                        + "{'kind': 'text', 'text': 'Red \u2014 don\u2019t'}")
                .picture(0))
        .containsExactly("{0}:", " " + " skip (red),".repeat(6), "  skip (red)", "Red - don't");
  }

  @ParameterizedTest
  @CsvSource({"grid", "hex"})
  void theLargestGridFitsATerminalWithEveryCell(String kind) {
    String row = Collections.nCopies(26, "'128'").toString();
    List<String> picture =
        board("{'kind': '" + kind + "', 'cells': " + Collections.nCopies(26, row) + "}").picture(0);
    assertThat(picture).allSatisfy(line -> assertThat(line).hasSizeLessThanOrEqualTo(76));
    assertThat(String.join(" ", picture).split("128", -1)).hasSize(26 * 26 + 1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'kind': 'table'} | "board_data[0].kind" must be one of grid, hex, cards
          {'kind': 'grid'} | "board_data[0].cells" must be a list, but it is missing
          {'kind': 'grid', 'cells': ['..', '.']} | "board_data[0].cells[1]" has 1 cells, but rows must be equally long
          {'kind': 'grid', 'cells': [[null]]} | "board_data[0].cells[0][0]" must be ".", " " or up to 3
          {'kind': 'grid', 'cells': ['  ']} | has no cell
          {'kind': 'grid', 'cells': ['..'], 'columns': ['a', 'a']} | two cells of "board_data[0]" have the name "a1"
          {'kind': 'grid', 'cells': ['..'], 'columns': ['a']} | "board_data[0].columns" needs 2 items, but it has 1
          {'kind': 'grid', 'cells': ['. '], 'last': ['b1']} | "board_data[0].last[0]" must be the name of one of its cells
          {'kind': 'grid', 'cells': ['.'], 'pieces': {'x': {'colour': 'red'}}} | unknown field "colour". Did you mean "color"?
          {'kind': 'grid', 'cells': ['.'], 'pieces': {'x': {'color': 'url(x)'}}} | .pieces.x.color" must be one of black
          {'kind': 'hex', 'cells': ['.'], 'style': 'rack'} | must be one of plain, checkered, green, wood, but
          {'kind': 'cards', 'seat': 2, 'cards': []} | "board_data[0].seat" must be a whole number from 0 to 1
          {'kind': 'cards', 'cards': ['a:b']} | "board_data[0].cards[0]" must be null, an object or a name
          {'kind': 'dice', 'dice': [100]} | "board_data[0].dice[0]" must be a whole number from 0 to 99
          {'kind': 'scores', 'scores': [1]} | "board_data[0].scores" needs 2 items, but it has 1
          {'kind': 'counters', 'counters': [{'label': 'Pot'}]} | .counters[0].value" must be a number, but it is missing
          {'kind': 'text', 'id': 'a', 'text': ''}, {'kind': 'text', 'id': 'a', 'text': ''} | must be one that no other part has
          """)
  void aFaultIsNamedWithItsPlace(String parts, String message) {
    assertThatThrownBy(() -> board(parts))
        .isInstanceOf(ContractViolation.class)
        .hasMessageContaining(message);
  }

  private static List<Choice.Pick> picks(BoardData board, String option) {
    return board.picks(new ReplyPart("", json(option)), 1);
  }

  @Test
  void anOptionPicksTheSeatsOwnPartUnlessItNamesAnother() {
    BoardData board =
        board(
            "{'kind': 'cards', 'id': 'stock', 'layout': 'pile', 'cards': ['8', '7']},"
                + "{'kind': 'cards', 'seat': 1, 'cards': ['7', null]},"
                + "{'kind': 'grid', 'cells': ['..']}");
    assertThat(picks(board, "{'card': 7, 'to': 0}")).containsExactly(new Choice.Pick(1, "7"));
    assertThat(picks(board, "{'card': 'stock:7', 'from': 'b1', 'to': 'a1'}"))
        .containsExactly(
            new Choice.Pick(0, "7"), new Choice.Pick(2, "b1"), new Choice.Pick(2, "a1"));
    assertThatThrownBy(() -> picks(board, "{'card': '8'}"))
        .hasMessageContaining("\"card\" must be the name of a card on the board of seat 1");
    assertThatThrownBy(() -> picks(board, "{'card': []}")).isInstanceOf(ContractViolation.class);
    assertThatThrownBy(() -> picks(board, "{'cell': 'A1'}")).hasMessageContaining("name of a cell");
    assertThat(picks(board("{'kind': 'dice', 'dice': []}"), "{'cell': 'a1', 'card': 3}")).isEmpty();
  }

  @Test
  void aBoardWithAnyValueChangedIsRefusedOrFitsATerminal() throws IOException {
    ObjectNode sound = Json.object(new Manual("boards.md", 0).blocks("json view").get(0));
    JsonNode junk =
        json("{'all': [null, true, -1, 1, 0.5, '', ' ', '\\u001b[2J', 'Zo\u00eb \u265e', [], {}, ['x'], '"
                + "w".repeat(200)
                + "']}")
            .path("all");
    Random random = new Random(19);
    int drawn = 0;
    for (int n = 0; n < 3_000; n++) {
      ObjectNode view = sound.deepCopy();
      List<JsonNode> holders = new ArrayList<>();
      view.forEach(parts -> collect(parts, holders));
      JsonNode holder = holders.get(random.nextInt(holders.size()));
      JsonNode value = junk.get(random.nextInt(junk.size()));
      int at = random.nextInt(holder.size());
      if (holder instanceof ArrayNode list) {
        list.set(at, value);
      } else {
        holder.propertyStream().toList().get(at).setValue(value);
      }
      try {
        assertThat(board(view).picture(0)).allMatch(line -> line.matches("[ -~]{0,76}"));
        drawn++;
      } catch (ContractViolation refused) {
        assertThat(refused).hasMessageContaining("board_data[");
      }
    }
    assertThat(drawn).isBetween(300, 2_700);
  }

  private static void collect(JsonNode node, List<JsonNode> holders) {
    if (!node.isEmpty()) {
      holders.add(node);
      node.forEach(inner -> collect(inner, holders));
    }
  }
}
