package parlor.simulation;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Game;
import parlor.game.GameInfo;
import parlor.game.Input;
import parlor.game.Status;
import parlor.game.Verdict;
import parlor.game.Viewer;
import parlor.game.display.Presentation;

/** Rules whose views forget who is looking. */
record LeakingGame<S>(Game<S> rules) implements Game<S> {
  @Override
  public ObjectNode view(S state, Viewer viewer) {
    return rules.view(state, Viewer.OMNISCIENT);
  }

  @Override
  public GameInfo info() {
    return rules.info();
  }

  @Override
  public Presentation presentation() {
    return rules.presentation();
  }

  @Override
  public Class<S> stateType() {
    return rules.stateType();
  }

  @Override
  public S initial(int seats, Set<Integer> out) {
    return rules.initial(seats, out);
  }

  @Override
  public Verdict decide(S state, Input input, Dice dice) {
    return rules.decide(state, input, dice);
  }

  @Override
  public S apply(S state, Event event) {
    return rules.apply(state, event);
  }

  @Override
  public Status status(S state) {
    return rules.status(state);
  }

  @Override
  public Stream<ObjectNode> options(S state, int seat) {
    return rules.options(state, seat);
  }

  @Override
  public List<String> picture(ObjectNode view) {
    return rules.picture(view);
  }
}
