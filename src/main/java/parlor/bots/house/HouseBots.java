package parlor.bots.house;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.game.Catalog;
import parlor.game.Game;
import parlor.game.Strategy;
import parlor.match.Player;

/** The house bots by name, such as {@code house/greedy}. */
public final class HouseBots {
  private static final String PREFIX = "house/";

  private HouseBots() {}

  /** Those that play this game. */
  public static List<String> names(Catalog catalog, Game<?> game) {
    return catalog.houseBots(game).stream().map(name -> PREFIX + name).toList();
  }

  /** The opponent for someone who names none: {@code house/greedy}, where the game has it. */
  static String usual(Catalog catalog, Game<?> game) {
    return PREFIX + (catalog.houseBots(game).contains("greedy") ? "greedy" : "random");
  }

  /**
   * The names of as many opponents as a game needs, from the first or from none. One house bot
   * takes every seat, and the house fills up for another team's bot.
   */
  public static List<String> opponents(Catalog catalog, Game<?> game, Optional<String> named) {
    String first = named.orElse(usual(catalog, game));
    String filler = first.contains("/") && !isHouseName(first) ? usual(catalog, game) : first;
    return Stream.concat(Stream.of(first), Stream.generate(() -> filler))
        .limit(game.info().minSeats() - 1L)
        .toList();
  }

  public static boolean isHouseName(String name) {
    return name.startsWith(PREFIX);
  }

  /** The bot of this name, or a {@link Code#BAD_REQUEST} that names those that play the game. */
  public static Player require(Catalog catalog, Game<?> game, String name) {
    List<String> names = names(catalog, game);
    if (!names.contains(name)) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "No house bot "
              + Spelling.quote(name)
              + " plays "
              + game.info().id()
              + ". "
              + (names.isEmpty() ? "None does." : Spelling.hint(name, names)));
    }
    return Player.house(name.substring(PREFIX.length()));
  }

  /** What a seated bot plays by. If its strategy has gone from the game, it plays at random. */
  static Strategy strategy(Game<?> game, Player bot) {
    return game.strategies().getOrDefault(shortName(bot), Strategy.RANDOM);
  }

  static String shortName(Player bot) {
    return bot.name().substring(PREFIX.length());
  }
}
