package parlor.tournament;

import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToIntBiFunction;
import parlor.base.AddressQuota;
import parlor.base.Heap;
import parlor.base.Limit;

/**
 * What the tournaments that are not over may hold together, since they are in memory and a start
 * reads them all. No address gets over half of any total. The counts come from the tournaments
 * themselves, so a restart keeps them.
 */
public record TournamentQuotas(List<Tournament> unfinished) {
  public static final int MAX_UNFINISHED = 1_000;
  static final int MAX_UNFINISHED_PER_ORGANISER = 100;
  static final int MAX_ENTRANTS = Heap.fit(MAX_UNFINISHED * TournamentSetup.MAX_ENTRANTS, 4);
  static final int MAX_STARTED_MATCHES = Heap.fit(1_000_000, 1);

  public void requireRoomToCreate(Tournament tournament) {
    String organiser = tournament.head().organiser();
    if (!organiser.equals(Tournament.ADMIN)
        && unfinished.stream().filter(other -> isOwn(other.head(), organiser)).count()
            >= MAX_UNFINISHED_PER_ORGANISER) {
      throw Limit.TOURNAMENTS.reached(
          "You have "
              + MAX_UNFINISHED_PER_ORGANISER
              + " tournaments that are not over. Finish or cancel one.");
    }
    String address = tournament.head().madeBy();
    require(
        1,
        address,
        MAX_UNFINISHED,
        "tournaments that are not over",
        (other, whose) -> whose.test(other.head().madeBy()) ? 1 : 0);
    requireRoomToEnter(tournament.entrants().size(), address);
  }

  /** Anyone can hand a tournament to anyone, which must not use up their share. */
  private static boolean isOwn(TournamentHead head, String organiser) {
    return head.organiser().equals(organiser) && !head.handedOver();
  }

  /** An entrant or applicant counts against its own address, so nobody uses up another's share. */
  public void requireRoomToEnter(int entrants, String address) {
    require(
        entrants,
        address,
        MAX_ENTRANTS,
        "entrants in tournaments that are not over",
        (other, whose) ->
            (int) other.everyone().stream().map(Entrant::enteredBy).filter(whose).count());
  }

  /** For a start, and for the matches that a late entrant adds. */
  public void requireRoomToPlay(int matches, String address) {
    require(
        matches,
        address,
        MAX_STARTED_MATCHES,
        "matches in started tournaments",
        (other, whose) ->
            other.state() != Tournament.State.OPEN && whose.test(other.head().madeBy())
                ? other.weight()
                : 0);
  }

  /** {@code held} says how many a tournament holds for the addresses that pass a test. */
  private void require(
      int wanted,
      String address,
      int total,
      String things,
      ToIntBiFunction<Tournament, Predicate<String>> held) {
    if (wanted <= 0) {
      return;
    }
    int share = AddressQuota.share(total);
    if (!address.equals(AddressQuota.NO_ADDRESS)) {
      requireWithin(share, sum(held, address::equals), wanted, "One address may have", things);
    }
    requireWithin(total, sum(held, any -> true), wanted, "The server holds at most", things);
  }

  private int sum(ToIntBiFunction<Tournament, Predicate<String>> held, Predicate<String> whose) {
    return unfinished.stream().mapToInt(tournament -> held.applyAsInt(tournament, whose)).sum();
  }

  private static void requireWithin(int most, int used, int wanted, String rule, String things) {
    if (used + wanted > most) {
      throw Limit.TOURNAMENTS.reached(
          "%s %s %s, and this would make %s. %s"
              .formatted(
                  rule,
                  most,
                  things,
                  used + wanted,
                  wanted > most
                      ? "Make a smaller tournament, or have the operator give Java more with -Xmx."
                      : "Finish or cancel a tournament, or wait for one to end."));
    }
  }
}
