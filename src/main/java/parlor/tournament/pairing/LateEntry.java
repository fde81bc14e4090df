package parlor.tournament.pairing;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.tournament.Admissions;
import parlor.tournament.Entrant;
import parlor.tournament.Format;
import parlor.tournament.Lists;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;

/** What it does to a tournament's rounds when someone is let in after the start. */
public final class LateEntry {
  private LateEntry() {}

  /** A newcomer, or an entrant who has gone. Admitting twice is admitting once. */
  public static Tournament admit(Tournament tournament, Entrant entrant) {
    int number = tournament.entrants().indexOf(entrant);
    if (number >= 0) {
      return entrant.isIn() ? tournament : takeBack(tournament, number);
    }
    if (tournament.state() == Tournament.State.OPEN) {
      return Admissions.enter(tournament, entrant);
    }
    requireTakesNewcomers(tournament);
    return tournament.setup().format() == Format.SWISS
        ? Admissions.enter(withRoundsFixed(tournament), entrant)
        : RoundRobin.replanned(Admissions.enter(tournament, entrant));
  }

  /** Refuses a request that no organiser could grant. */
  public static void requirePossible(Tournament tournament, OptionalInt formerEntrant) {
    if (formerEntrant.isPresent()) {
      takeBack(tournament, formerEntrant.getAsInt());
    } else {
      requireTakesNewcomers(tournament);
    }
  }

  private static void requireTakesNewcomers(Tournament tournament) {
    if (!tournament.listing().takesLateEntrants()) {
      throw new Refusal(
          Code.CONFLICT,
          tournament.setup().format() == Format.KNOCKOUT
              ? "A knockout that has started takes no newcomers."
              : "This Swiss has started its last round, so a newcomer would have nobody to play.");
    }
  }

  /** A Swiss keeps the number of rounds that its entrants have been told. */
  private static Tournament withRoundsFixed(Tournament tournament) {
    return tournament.with(
        new Tournament.Schedule(tournament.rounds().size(), tournament.plannedRounds()));
  }

  private static Tournament takeBack(Tournament tournament, int number) {
    Entrant gone = tournament.entrants().get(number);
    Tournament back =
        Admissions.forget(
                withOpenWalkoversUndone(tournament, number),
                other -> other.name().equals(gone.name()))
            .withEntrants(Lists.with(tournament.entrants(), number, gone.back()));
    if (back.survivors().noneMatch(survivor -> survivor == number)) {
      throw new Refusal(
          Code.CONFLICT, "A knockout cannot take back someone whose pairing is lost already.");
    }
    return tournament.setup().format() == Format.SWISS ? withRoundsFixed(back) : back;
  }

  /** Walkovers count once their round is complete, so until then they can still be played. */
  private static Tournament withOpenWalkoversUndone(Tournament tournament, int entrant) {
    OptionalInt board =
        IntStream.range(0, tournament.round().size())
            .filter(at -> tournament.round().get(at).has(entrant))
            .findFirst();
    if (board.isEmpty() || tournament.isRoundComplete()) {
      return tournament;
    }
    Pairing pairing = tournament.round().get(board.getAsInt());
    Pairing played = pairing.withoutWalkovers();
    return played.equals(pairing)
        ? tournament
        : tournament.with(board.getAsInt(), played.withLot(List.of()));
  }
}
