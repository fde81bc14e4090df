package parlor.tournament.service;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.account.Members;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.RateLimit;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.base.Time;
import parlor.base.TypedCodes;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;

/** The codes that people type to find a tournament. For any thread. */
public final class JoinCodes {
  public static final int LENGTH = 8;

  /** A class shares an address, so the wait is a second at most. 40 bits still take decades. */
  private static final RateLimit.Rate MISSES =
      new RateLimit.Rate(
          Limit.WRONG_CODES, 60, 60, "Too many wrong join codes. Try again in a second.");

  private final UnfinishedIndex index;
  private final Members members;
  private final RateLimit misses;

  JoinCodes(UnfinishedIndex index, Members members, Time time) {
    this.index = index;
    this.members = members;
    misses = new RateLimit(MISSES, () -> {}, time);
  }

  static String unusedIn(List<Tournament> unfinished) {
    return Stream.generate(() -> TypedCodes.random(LENGTH))
        .filter(code -> unfinished.stream().noneMatch(other -> other.head().code().equals(code)))
        .findFirst()
        .orElseThrow();
  }

  static boolean isOf(TournamentHead head, @Nullable String typed) {
    return typed != null && TypedCodes.hash(typed).equals(TypedCodes.hash(head.code()));
  }

  /**
   * The unfinished tournament that has this code. A member's misses count apart from their
   * address's, so no classmate can hold them up; anyone else could make accounts to guess with.
   */
  public TournamentHead find(String typed, @Nullable String person, String address) {
    String guesser = person != null && members.of(person).isPresent() ? person : address;
    misses.check(guesser);
    return index
        .byCode(typed)
        .orElseThrow(
            () -> {
              misses.count(guesser);
              return new Refusal(
                  Code.NOT_FOUND,
                  "No tournament that is open or running has the code "
                      + Spelling.quote(typed)
                      + ". Check it for a typing error.");
            });
  }
}
