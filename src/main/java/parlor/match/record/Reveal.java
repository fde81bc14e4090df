package parlor.match.record;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import parlor.base.HiddenNames;
import parlor.game.Dice;
import parlor.game.Event;
import parlor.game.Position;
import parlor.match.Draws;
import parlor.match.Entry;
import parlor.match.Header;
import parlor.match.Match;
import parlor.match.Player;

/** The two halves of a match's dice. */
public record Reveal(String seed, List<String> clientSeeds) {
  /**
   * As they are shown to anyone: less the client seeds of hidden players, where no die depends on
   * them. That may take a replay of the match, so it is for no I/O thread.
   */
  public static Reveal of(Match match) {
    return new Reveal(match.header().seed(), shownSeeds(match));
  }

  private static List<String> shownSeeds(Match match) {
    List<String> seeds = Draws.clientSeeds(match);
    List<String> names = match.seats().stream().map(Player::name).toList();
    HiddenNames hiddenNames = match.hiddenNames();
    if (names.stream().noneMatch(hiddenNames::isHidden) || readDice(match)) {
      return seeds;
    }
    return IntStream.range(0, seeds.size())
        .mapToObj(
            seat ->
                hiddenNames.isHidden(names.get(seat)) ? Header.numberedSeed(seat) : seeds.get(seat))
        .toList();
  }

  /** An action may read dice too, as one for a random fleet does, and only its rules can tell. */
  private static boolean readDice(Match match) {
    if (match.draws() > 0) {
      return true;
    }
    AtomicBoolean read = new AtomicBoolean();
    Position<?> position = match.startPosition();
    for (Entry.Stepped step : match.steps()) {
      Dice dice = Draws.dice(match, step.draw());
      try {
        position.decide(
            step.input(),
            new Dice(
                block -> {
                  read.set(true);
                  return dice.block(block);
                }));
      } catch (UnsupportedOperationException decidesInItsProgram) {
        return false;
      }
      for (Event event : step.events()) {
        position = position.apply(event);
      }
    }
    return read.get();
  }
}
