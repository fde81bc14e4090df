package parlor.tournament;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.base.Spelling;

/**
 * What an organiser chooses. It never changes.
 *
 * @param swissRounds {@code null} for as many as it takes to find one leader
 * @param group whose members alone may join, if it is for one
 * @param opening how many random actions open a match. Two matches in a row share them
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record TournamentSetup(
    String name,
    String game,
    Format format,
    @Nullable Integer swissRounds,
    int gamesPerPairing,
    int turnLimitSeconds,
    boolean inviteOnly,
    boolean rated,
    @Nullable String group,
    int opening) {
  static final int MAX_NAME_LENGTH = 80;
  public static final int MAX_ENTRANTS = 256;
  public static final int MAX_MATCHES = 100_000;
  public static final int MAX_ROUNDS = MAX_ENTRANTS - 1;
  public static final int MAX_GAMES_PER_PAIRING = 99;
  public static final int MAX_TURN_LIMIT_SECONDS = 86_400;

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

  /** How many rounds this many entrants play, if none leaves. */
  public int rounds(int entrants) {
    if (entrants < 2) {
      return 0;
    }
    boolean odd = entrants % 2 == 1;
    int halvings = Integer.SIZE - Integer.numberOfLeadingZeros(entrants - 1);
    return switch (format) {
      case ROUND_ROBIN -> odd ? entrants : entrants - 1;
      case KNOCKOUT -> halvings;
      // Each round of an odd field needs a bye, and nobody gets two.
      case SWISS ->
          Math.min(requireNonNullElse(swissRounds, halvings), odd ? entrants : MAX_ROUNDS);
    };
  }

  /** The most matches that this many entrants can play. Only a Swiss goes by its rounds. */
  int matches(int entrants, int rounds) {
    return switch (format) {
      case ROUND_ROBIN -> entrants * (entrants - 1) / 2 * gamesPerPairing;
      case KNOCKOUT -> Math.max(0, entrants - 1) * (gamesPerPairing + Pairing.MAX_EXTRA_MATCHES);
      case SWISS -> rounds * (entrants / 2) * gamesPerPairing;
    };
  }

  public void requireRoomFor(int entrants) {
    requireRoomFor(entrants, matches(entrants, rounds(entrants)));
  }

  static void requireRoomFor(int entrants, int matches) {
    if (entrants > MAX_ENTRANTS) {
      throw new Refusal(Code.CONFLICT, "A tournament has at most " + MAX_ENTRANTS + " entrants.");
    }
    if (matches > MAX_MATCHES) {
      throw new Refusal(
          Code.CONFLICT,
          entrants
              + " entrants would play "
              + matches
              + " matches, and a tournament has at most "
              + MAX_MATCHES
              + ".");
    }
  }
}
