package parlor.tournament;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * What an organiser chooses. It never changes.
 *
 * @param askedRounds of a Swiss or a drawn round robin; {@code null} for as many as it needs
 * @param group whose members alone may join, if it is for one
 * @param opening how many random actions open a match. One match in each seat shares them
 * @param seats at a full table
 * @param fewestSeats with which its game could be played when it was made
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TournamentSetup(
    String name,
    String game,
    Format format,
    @JsonProperty("swissRounds") @Nullable Integer askedRounds,
    int gamesPerPairing,
    int turnLimitSeconds,
    boolean inviteOnly,
    boolean rated,
    @Nullable String group,
    int opening,
    int seats,
    int fewestSeats) {
  static final int MAX_NAME_LENGTH = 80;
  public static final int MAX_ENTRANTS = 256;
  public static final int MAX_MATCHES = 100_000;
  public static final int MAX_ROUNDS = MAX_ENTRANTS - 1;
  public static final int MAX_GAMES_PER_PAIRING = 99;
  public static final int MAX_TURN_LIMIT_SECONDS = 86_400;

  /** One that was stored before format 6 names no seats, and has two. */
  public TournamentSetup {
    seats = Math.max(2, seats);
    fewestSeats = Math.max(2, fewestSeats);
  }

  /** The name as it is shown, or a {@link Code#BAD_REQUEST} that says what is wrong with it. */
  public static String cleanName(String typed, HiddenNames hiddenNames) {
    String name = typed.strip();
    int length = name.codePointCount(0, name.length());
    if (length < 1 || length > MAX_NAME_LENGTH) {
      throw new Refusal(
          Code.BAD_REQUEST,
          "A tournament's name has 1 to "
              + MAX_NAME_LENGTH
              + " characters, and this one has "
              + length
              + ".");
    }
    if (name.codePoints().anyMatch(TournamentSetup::isControl)) {
      throw new Refusal(Code.BAD_REQUEST, "A tournament's name may hold no control character.");
    }
    return hiddenNames.forNewcomer(name);
  }

  /** Joiners pass, since Persian and emoji need them. What turns a line's direction does not. */
  private static boolean isControl(int codePoint) {
    return !Spelling.isPrintable(codePoint)
        && (Character.getType(codePoint) != Character.FORMAT
            || Character.getDirectionality(codePoint)
                >= Character.DIRECTIONALITY_LEFT_TO_RIGHT_EMBEDDING);
  }

  public String shownName(HiddenNames hiddenNames) {
    return hiddenNames.shown(name);
  }

  /** Whether it is unlisted, and its results are for those who take part. */
  public boolean isPrivate() {
    return inviteOnly || group != null;
  }

  /** Whether its rounds are made of pairs, for which there are exact methods. */
  public boolean isInPairs() {
    return seats == 2;
  }

  /** The fewest tables at which someone can meet all of a field. */
  public static int tablesToMeetAll(int entrants, int seats) {
    return (entrants + seats - 3) / (seats - 1);
  }

  /**
   * How many rounds this many entrants play, if none leaves. A round robin with three or more seats
   * may be drawn longer.
   */
  public int rounds(int entrants) {
    if (entrants < seats) {
      return 0;
    }
    int halvings = Integer.SIZE - Integer.numberOfLeadingZeros(entrants - 1);
    return switch (format) {
      case ROUND_ROBIN -> (fewestTables(entrants) - 1) / (entrants / seats) + 1;
      case KNOCKOUT -> KnockoutRound.count(entrants, this);
      // Each round of an odd field of pairs needs a bye, and nobody gets two.
      case SWISS ->
          Math.min(
              requireNonNullElse(askedRounds, halvings),
              isInPairs() && entrants % 2 == 1 ? entrants : MAX_ROUNDS);
    };
  }

  /**
   * The fewest in a round robin: enough to meet everyone, and at larger tables to have each seat
   * and to fill the rounds that were asked for.
   */
  public int tablesForEach(int entrants) {
    int forSeats = isInPairs() ? 1 : (seats - 1) / gamesPerPairing + 1;
    return Math.max(tablesAsked(entrants), Math.max(tablesToMeetAll(entrants, seats), forSeats));
  }

  /** The most for each that fit the rounds asked of a round robin, if all of them are full. */
  private int tablesAsked(int entrants) {
    int each = requireNonNullElse(askedRounds, 0) * (entrants - entrants % seats) / entrants;
    while (entrants * each % seats != 0) {
      each--;
    }
    return each;
  }

  /** Of a round robin in which all are full, and everyone plays at equally many. */
  private int fewestTables(int entrants) {
    int each = tablesForEach(entrants);
    while (entrants * each % seats != 0) {
      each++;
    }
    return entrants * each / seats;
  }

  /** The most matches that this many entrants can play in so many rounds. */
  int matches(int entrants, int rounds) {
    if (format == Format.KNOCKOUT) {
      return Math.max(0, entrants - 1) * (gamesPerPairing + Pairing.maxExtraMatches(seats));
    }
    return gamesPerPairing
        * (format == Format.ROUND_ROBIN && isInPairs()
            ? entrants * (entrants - 1) / 2
            : rounds * (entrants / seats));
  }

  /** As how many matches of two seats these count in the limits, which are there for memory. */
  int weight(int matches) {
    return matches * seats / 2;
  }

  public void requireRoomFor(int entrants) {
    requireRoomFor(entrants, matches(entrants, rounds(entrants)));
  }

  public void requireRoomFor(int entrants, int matches) {
    if (entrants > MAX_ENTRANTS) {
      throw new Refusal(Code.CONFLICT, "A tournament has at most " + MAX_ENTRANTS + " entrants.");
    }
    if (weight(matches) > MAX_MATCHES) {
      throw new Refusal(
          Code.CONFLICT,
          entrants
              + " entrants would play "
              + matches
              + " matches, and a tournament "
              + (isInPairs() ? "" : "with " + seats + " seats ")
              + "has at most "
              + 2 * MAX_MATCHES / seats
              + ".");
    }
  }
}
