package parlor.door.line.words;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import parlor.door.line.OwnServerRig;
import parlor.testing.FixedGame;
import parlor.testing.Manual;
import parlor.testing.Needs;
import parlor.testing.Transport;
import parlor.testing.Typist;

/** A program's board data gives a terminal its picture and its typed moves. */
class BoardsAtTerminalTest extends OwnServerRig {
  private static final String DESCRIBE =
      """
      {"title": "Fixed", "actions": [{"type": "move", "from": "a1", "to": "a2", "as": "x"},
        {"type": "play", "card": "QS"}, {"type": "take", "heap": 1}, {"type": "pass"}]}
      """;

  BoardsAtTerminalTest() {
    super(Transport.TELNET);
  }

  private void serveExample(String id, String interpreter, String file) {
    serve("games." + id + ".command=" + Needs.program(interpreter) + " docs/examples/" + file);
  }

  @Test
  void theManualsBoardIsShownAndPlayedAsItSays() throws IOException {
    Manual manual = new Manual("boards.md", 0);
    serve(
        FixedGame.setting(
            folder,
            DESCRIBE,
            manual.blocks("json view").get(0),
            manual.blocks("json options").get(0)));
    Typist ann = typist().named("Ann");
    ann.says("play fixed house/random", "   a b c");
    assertThat(Stream.generate(ann::line).limit(16).filter(line -> !line.startsWith("Your turn")))
        .containsExactlyElementsOf(
            manual
                .blocks("text terminal")
                .get(0)
                .replace("Ben", "house/random")
                .lines()
                .skip(1)
                .toList());
    for (String typed :
        new String[] {"a1 a2", "A1A2", "a1-a2", "a1 to a2", "a1, a2", "move a1 a2"}) {
      assertThat(ann.says(typed, "1) Let it go")).as(typed).contains("Got move a1 a2.");
    }
    assertThat(ann.says("qs", "1) Let it go")).contains("Got play QS.");
    assertThat(ann.says("play qs", "1) Let it go")).contains("Got play QS.");
    assertThat(ann.says("1", "1) Let it go")).contains("Got pass.");
    assertThat(ann.says("let it go", "1) Let it go")).contains("Got pass.");
    assertThat(ann.says("a1 a3", "1) Let it go")).contains("not a move").doesNotContain("Got");
  }

  @Test
  void numberedCellsAreNeverTakenForNumbersOfTheList() throws IOException {
    serve(
        FixedGame.setting(
            folder,
            DESCRIBE,
            """
            {"board_data": [{"kind": "grid", "numbered": 1, "cells": ["......", "......"]}]}
            """,
            """
            [{"type": "take", "heap": 0, "cell": 1},
             {"type": "move", "from": "1", "to": "12"}, {"type": "move", "from": "11", "to": "2"},
             {"type": "move", "from": "3", "to": "4", "as": "queen", "label": "Queen"},
             {"type": "move", "from": "3", "to": "4", "as": "rook", "label": "Rook"}]
            """));
    Typist ann = typist().named("Ann");
    assertThat(ann.says("play fixed house/random", "#2) 3 4: Rook"))
        .contains("Type your move: 1, 1 12, 11 2");
    assertThat(ann.says("1", "#2) 3 4: Rook")).contains("Got take 0.");
    assertThat(ann.says("11 2", "#2) 3 4: Rook")).contains("Got move 11 2.");
    assertThat(ann.says("1-12", "#2) 3 4: Rook")).contains("Got move 1 12.");
    assertThat(ann.says("1 1 2", "#2) 3 4: Rook")).contains("not a move").doesNotContain("Got");
    ann.says("112", "fits several moves");
    ann.says("3 4", "Type #1 for 3 4: Queen, #2 for 3 4: Rook.");
    assertThat(ann.says("#2", "#2) 3 4: Rook")).contains("Got move 3 4 rook.");
  }

  @Test
  void aMoveIsPlayedOnlyAsItIsNamedEvenIfACommandHasThatName() throws IOException {
    serve(
        FixedGame.setting(
            folder,
            DESCRIBE,
            """
            {"board_data": [{"kind": "grid", "columns": ["a", "b"], "rows": ["1", "11"], "cells": ["..", ".."]},
                            {"kind": "cards", "cards": ["2H", "wait"]}]}
            """,
            """
            [{"type": "play", "card": "2H"}, {"type": "play", "card": "wait"},
             {"type": "take", "heap": 1, "cell": "a11"}, {"type": "pass", "label": "Stop"}]
            """));
    Typist ann = typist().named("Ann");
    assertThat(ann.says("play fixed house/random", "1) Stop")).doesNotContain("#1");
    assertThat(ann.says("wait", "1) Stop")).contains("Got play wait.");
    assertThat(ann.says("stop", "1) Stop")).contains("Got pass.");
    assertThat(ann.says("1", "1) Stop")).contains("Got pass.");
    assertThat(ann.says("a1 1", "1) Stop")).contains("not a move").doesNotContain("Got");
  }

  @Test
  void aLabelKeepsListsApartInBracketsThatNeedNotBeTyped() throws IOException {
    String options = "[{\"type\": \"move\", \"from\": [1, 2], \"to\": [3, 4]}]";
    serve(FixedGame.setting(folder, DESCRIBE, "{}", options));
    Typist ann = typist().named("Ann");
    ann.says("play fixed house/random", "1) move (1 2) (3 4)");
    ann.says("move 1 2 3 4", "Got move [1, 2] [3, 4]");
  }

  @Test
  void othelloHasItsRulesAndItsCellsMayBeTypedAhead() {
    serveExample("othello", "python3", "othello.py");
    Typist ann = typist().named("Ann");
    assertThat(ann.says("rules othello", "what you can type"))
        .contains("- When neither can move, the most discs win.");
    assertThat(ann.says("play othello house/random", "Type your move: d3, c4, f5, e6"))
        .contains(" 4 . . . o x . . .", "Ann: x = black disc", "Discs: Ann 2, house/random 2");
    // Whichever of its three answers the bot gives, f5 is then legal.
    assertThat(ann.type("D3", "f5").until("Ann plays f5")).contains("Ann plays d3");
  }

  @Test
  void aHandIsShownToItsOwnerAloneAndItsCardsAreTyped() {
    serveExample("trumps", "python3", "trumps.py");
    Typist ann = typist().named("Ann");
    String shown = ann.says("play trumps house/random", "Type your move:");
    assertThat(shown).contains("house/random: 7 cards face down").containsPattern("Ann:( \\w+){7}");
    String card = shown.replaceFirst(".*Type your move: (\\w+),.*", "$1");
    ann.says(card.toLowerCase(Locale.ROOT), "Ann plays " + card);
  }
}
