package parlor.games;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import parlor.game.LocalReferee;
import parlor.game.Referee;
import parlor.game.check.Checker;
import parlor.games.catalog.Games;

class ContractTest {
  static List<String> games() {
    return Games.builtInIds();
  }

  @ParameterizedTest
  @MethodSource("games")
  void keepsTheContractUnderRandomPlay(String id) {
    Referee referee = new LocalReferee(Games.builtIn(id).orElseThrow(), Referee.OnFailure.RESTART);
    Checker.Report report = Checker.check(referee, 1, 6, 5_000);
    assertThat(report.fault()).isEmpty();
    assertThat(report.steps()).isGreaterThanOrEqualTo(30);
  }

  @ParameterizedTest
  @MethodSource("games")
  void hasEveryHouseBot(String id) {
    assertThat(Games.builtIn(id).orElseThrow().strategies())
        .containsOnlyKeys("random", "greedy", "strong");
  }
}
