package parlor.game.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import parlor.game.Game;
import parlor.game.LocalReferee;
import parlor.game.Referee;
import parlor.game.Verdict;
import parlor.games.Actions;
import parlor.games.tictactoe.TicTacToe;

/** Faults that only a game in Java can have. Those of programs are in CheckGameTest. */
class CheckerTest {
  /** Tic-tac-toe with one method replaced. */
  private static Checker.Finding faultWith(String name, Function<Object[], Object> replacement) {
    Game<?> real = new TicTacToe();
    InvocationHandler handler =
        (proxy, method, arguments) ->
            method.getName().equals(name)
                ? replacement.apply(arguments)
                : method.invoke(real, arguments);
    Game<?> game =
        (Game<?>)
            Proxy.newProxyInstance(
                Game.class.getClassLoader(), new Class<?>[] {Game.class}, handler);
    return Checker.check(new LocalReferee(game, Referee.OnFailure.RESTART), 1, 20, 100)
        .fault()
        .orElseThrow();
  }

  @Test
  void catchesAnOptionThatIsNotLegalByTheSecondMove() {
    Checker.Finding fault =
        faultWith("options", arguments -> IntStream.range(0, 9).mapToObj(Actions::move));
    assertThat(fault.violation().kind()).isEqualTo(ContractViolation.Kind.OPTION_REFUSED);
    assertThat(fault.inputs()).hasSize(2);
  }

  @Test
  void catchesAStateThatCannotBeStored() {
    assertThat(faultWith("stateType", arguments -> JsonNode.class).violation())
        .hasMessageContaining("not the same after it is written as JSON");
  }

  @Test
  void catchesAPictureThatIsTooWide() {
    assertThat(faultWith("picture", arguments -> List.of("-".repeat(77))).violation())
        .hasMessageContaining("76 columns");
  }

  @Test
  void catchesAnAnswerWithoutEvents() {
    assertThat(faultWith("decide", arguments -> Verdict.accept()).violation())
        .hasMessageContaining("at least one event");
  }

  @Test
  void catchesRulesThatThrow() {
    Checker.Finding fault = faultWith("apply", arguments -> List.of(arguments).get(7));
    assertThat(fault.violation().kind()).isEqualTo(ContractViolation.Kind.FAILURE);
  }
}
