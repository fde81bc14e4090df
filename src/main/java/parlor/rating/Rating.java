package parlor.rating;

import parlor.match.Player;

/**
 * One player's rating in one game. The counts are of rated matches.
 *
 * @param player an account's id
 * @param timeouts the ladder matches that it has just lost on time, in a row
 */
public record Rating(
    String game,
    String player,
    Glicko glicko,
    int wins,
    int draws,
    int losses,
    boolean onLadder,
    int timeouts) {
  /** So many in a row take a bot off the ladder. */
  static final int MAX_TIMEOUTS = 4;

  /** Whoever wins or loses every match tells little by it, and would stay provisional for long. */
  static final int SETTLING_MATCHES = 20;

  /** Whose rating it is, and in which game. */
  public record Key(String game, String player) {}

  /** A rating as it was after a player's match of this number, counted from 1. */
  public record Point(int number, long match, long date, double rating, double deviation) {}

  static Rating unrated(Key key) {
    return new Rating(key.game(), key.player(), Glicko.NEW, 0, 0, 0, false, 0);
  }

  /**
   * Only accounts and registered bots have one: the others are gone within a day, or never vary.
   */
  public static boolean isKeptFor(Player player) {
    return player.kind() == Player.Kind.ACCOUNT || player.kind() == Player.Kind.BOT;
  }

  public Key key() {
    return new Key(game, player);
  }

  public int games() {
    return wins + draws + losses;
  }

  public boolean isProvisional() {
    return games() < SETTLING_MATCHES && glicko.isProvisional();
  }

  public Rating onLadder(boolean on) {
    return new Rating(game, player, glicko, wins, draws, losses, on, on == onLadder ? timeouts : 0);
  }

  /** After a match that was a {@code win}, {@code draw} or {@code loss}. */
  Rating after(Glicko moved, String result) {
    return new Rating(
        game,
        player,
        moved,
        wins + (result.equals("win") ? 1 : 0),
        draws + (result.equals("draw") ? 1 : 0),
        losses + (result.equals("loss") ? 1 : 0),
        onLadder,
        timeouts);
  }

  Rating withTimeouts(int inARow) {
    return new Rating(
        game, player, glicko, wins, draws, losses, onLadder && inARow < MAX_TIMEOUTS, inARow);
  }
}
