package parlor.rating;

import java.util.List;
import parlor.game.Reason;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.match.record.Archive;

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

  /** Whether this match moves its players' ratings. A crash is no way out of a strong opponent. */
  public static boolean follows(Archive.Summary match) {
    return isAtStake(match) && (match.acted().size() == 2 || match.outcome().fault() != null);
  }

  /** Whether it was to be rated, had both its players acted. */
  public static boolean isAtStake(Archive.Summary match) {
    List<Player> seats = match.header().plan().seats();
    return match.header().plan().rated()
        && seats.size() == 2
        && seats.stream().allMatch(Rating::isKeptFor)
        && match.undos() == 0
        && match.header().mirror() == null
        && match.outcome().reason() != Reason.ABORTED;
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

  /** After a match in this seat. Each match is a rating period of its own. */
  public Rating after(Archive.Summary match, int seat, Glicko opponent) {
    Integer winner = match.outcome().winner();
    boolean drew = winner == null;
    boolean won = winner != null && winner == seat;
    return new Rating(
        game,
        player,
        glicko.after(List.of(new Glicko.Played(opponent, won ? 1 : drew ? 0.5 : 0))),
        wins + (won ? 1 : 0),
        draws + (drew ? 1 : 0),
        losses + (won || drew ? 0 : 1),
        onLadder,
        timeouts);
  }

  /** After a match in this seat that {@link #isAtStake}, whether it was rated or not. */
  public Rating withTimeouts(Archive.Summary match, int seat) {
    int inARow = timeoutsAfter(match, seat);
    return new Rating(
        game, player, glicko, wins, draws, losses, onLadder && inARow < MAX_TIMEOUTS, inARow);
  }

  private int timeoutsAfter(Archive.Summary match, int seat) {
    if (match.header().plan().kind() == Plan.Kind.TOURNAMENT) {
      return timeouts;
    }
    if (match.outcome().reason() == Reason.TIMEOUT && match.outcome().left().contains(seat)) {
      return timeouts + 1;
    }
    // A win over a bot that was absent too is no sign of life.
    return match.acted().contains(seat) ? 0 : timeouts;
  }
}
