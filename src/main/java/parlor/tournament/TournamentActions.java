package parlor.tournament;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Refusal;
import parlor.match.Player;

/** What entrants and organisers may do to a tournament, and what is refused. */
public final class TournamentActions {
  private TournamentActions() {}

  /** It takes back a request too. */
  public static Tournament leave(Tournament tournament, Predicate<Player> isCaller) {
    Optional<Applicant> request = tournament.applicantOf(isCaller).filter(Applicant::isWaiting);
    if (request.isPresent()) {
      return Admissions.withdraw(tournament, request.get());
    }
    int entrant =
        tournament
            .entrantOf(isCaller)
            .orElseThrow(() -> new Refusal(Code.FORBIDDEN, "You are not in this tournament."));
    return without(tournament, entrant, Entrant.Participation.LEFT);
  }

  /** Whoever is removed before the start is remembered, so that they cannot just join again. */
  public static Tournament remove(
      Tournament tournament, String typedName, HiddenNames hiddenNames) {
    EntrantNames names = new EntrantNames(tournament.entrants(), hiddenNames);
    Entrant entrant =
        names.find(typedName).orElseThrow(() -> names.notFound("No entrant", typedName));
    Tournament next =
        without(tournament, tournament.entrants().indexOf(entrant), Entrant.Participation.REMOVED);
    return tournament.state() == Tournament.State.OPEN
        ? Admissions.rememberRemoved(next, entrant)
        : next;
  }

  /** For those who cannot come back: their requests go too. */
  public static Tournament removeAll(Tournament tournament, Predicate<Entrant> unwanted) {
    Tournament next = Admissions.forget(tournament, unwanted);
    for (int entrant = tournament.entrants().size() - 1; entrant >= 0; entrant--) {
      if (unwanted.test(tournament.entrants().get(entrant))) {
        next = without(next, entrant, Entrant.Participation.REMOVED);
      }
    }
    return next;
  }

  /** Before the start they are no entrant any more. After it their results stay. */
  private static Tournament without(
      Tournament tournament, int number, Entrant.Participation status) {
    List<Entrant> entrants = new ArrayList<>(tournament.entrants());
    if (tournament.state() == Tournament.State.OPEN) {
      entrants.remove(number);
    } else {
      entrants.set(number, entrants.get(number).gone(status));
    }
    return tournament.withEntrants(List.copyOf(entrants));
  }

  /** Seeds an open tournament, by rating and then by order of entry; or lets a paused one go on. */
  public static Tournament start(
      Tournament tournament, ToDoubleFunction<Player> rating, long date) {
    if (tournament.state() == Tournament.State.RUNNING) {
      throw new Refusal(Code.CONFLICT, "The tournament is running already.");
    }
    if (tournament.state() == Tournament.State.PAUSED) {
      return tournament.in(Tournament.State.RUNNING, date);
    }
    int seats = tournament.setup().seats();
    if (tournament.entrants().size() < seats) {
      throw new Refusal(
          Code.CONFLICT,
          (seats == 2
                  ? "A tournament needs at least two"
                  : "A tournament with " + seats + " seats needs at least " + seats)
              + " entrants to start, and this one has "
              + tournament.entrants().size()
              + ".");
    }
    List<Entrant> seeded =
        tournament.entrants().stream()
            .sorted(Comparator.comparingDouble(entrant -> -rating.applyAsDouble(entrant.player())))
            .toList();
    return tournament.withEntrants(seeded).in(Tournament.State.RUNNING, date);
  }

  public static Tournament pause(Tournament tournament, long date) {
    requireStarted(tournament, "pause");
    return tournament.state() == Tournament.State.PAUSED
        ? tournament
        : tournament.in(Tournament.State.PAUSED, date);
  }

  /** Every finished match stays. A round that is not complete and has none is struck out. */
  public static Tournament finish(Tournament tournament, long date) {
    requireStarted(tournament, "finish");
    boolean begun =
        tournament.isRoundComplete()
            || tournament.round().stream()
                .flatMap(pairing -> pairing.results().stream())
                .anyMatch(result -> !result.isWalkover());
    return tournament
        .withRounds(tournament.rounds().subList(0, tournament.rounds().size() - (begun ? 0 : 1)))
        .in(Tournament.State.FINISHED, date);
  }

  public static Tournament stopAfterRound(Tournament tournament, boolean stops) {
    requireStarted(tournament, "stop");
    return tournament.stoppingAfterRound(stops);
  }

  public static Tournament cancel(Tournament tournament, long date) {
    return tournament.in(Tournament.State.CANCELLED, date);
  }

  /** The end of one that its organiser has forgotten. */
  public static Tournament closed(Tournament tournament, long date) {
    return tournament.state() == Tournament.State.OPEN
        ? cancel(tournament, date)
        : finish(tournament, date);
  }

  private static void requireStarted(Tournament tournament, String verb) {
    if (tournament.state() == Tournament.State.OPEN) {
      throw new Refusal(
          Code.CONFLICT, "The tournament has not started, so there is nothing to " + verb + ".");
    }
  }
}
