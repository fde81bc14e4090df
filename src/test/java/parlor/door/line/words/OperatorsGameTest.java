package parlor.door.line.words;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import parlor.door.line.OwnServerRig;
import parlor.game.Game;
import parlor.games.program.ProgramGame;
import parlor.testing.LineClient;
import parlor.testing.Needs;
import parlor.testing.Transport;
import parlor.testing.Typist;

/** A game that has no notation of its own is played by the numbers of its options. */
class OperatorsGameTest extends OwnServerRig {
  OperatorsGameTest() {
    super(Transport.TELNET);
  }

  @Test
  void aNumberCountsOnlyForTheListThatWasShown() {
    serve("games.last-straw.command=" + Needs.program("python3") + " docs/examples/last_straw.py");
    Typist ada = typist().named("Ada");
    ada.says("rules last straw", "Its author has written no rules");
    ada.says("play last straw", "Type the number in front of your move:");
    String weight = ada.line().replaceFirst(" *1\\) load (\\d).*", "$1");
    ada.says("99", "No option has the number 99.");
    String shown = ada.type("1", "1", "1", "resign").until("You lose by forfeit.");
    assertThat(shown).containsOnlyOnce("Ada adds").contains("Ada adds " + weight);
    assertThat(ada.type("play last straw", "1", "resign").until("You lose by forfeit."))
        .doesNotContain("Ada adds");
  }

  @Test
  void aViewWithNoPictureIsShownWithoutJson() {
    Game<?> game = ProgramGame.reader("heaps");
    assertThat(game.plainPicture(LineClient.json("{'heaps': [{'n': 3, 'by': null}], 'word': 'x'}")))
        .containsExactly("heaps: (n 3, by -)", "word: x");
  }
}
