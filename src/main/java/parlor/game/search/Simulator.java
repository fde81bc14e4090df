package parlor.game.search;

import java.util.List;
import parlor.game.Event;
import parlor.game.Input;
import parlor.game.Position;

/** Tries inputs out on a game's rules, with chance of its own and away from any match. */
public interface Simulator {
  record Attempt(Position<?> position, Input input) {}

  record Effect(Position<?> position, List<Event> events) {}

  /** Waits for what each attempt leads to, and throws if the rules fail or refuse one. */
  List<Effect> play(List<Attempt> attempts) throws InterruptedException;
}
