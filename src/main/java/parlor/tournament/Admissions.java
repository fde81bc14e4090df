package parlor.tournament;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import parlor.base.AddressQuota;
import parlor.base.Code;
import parlor.base.Limit;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.match.Player;

/** How a tournament's lists of entrants and of applicants grow, and what is refused. */
public final class Admissions {
  public static final int MAX_REQUESTS = TournamentSetup.MAX_ENTRANTS;

  /** So many of the declined are remembered, and as many of the removed: the latest. */
  static final int MAX_REMEMBERED = TournamentSetup.MAX_ENTRANTS;

  private Admissions() {}

  /** With one more entrant, who is no applicant any more. Its rounds are the caller's concern. */
  public static Tournament enter(Tournament tournament, Entrant newcomer) {
    requireFreeName(tournament.entrants(), newcomer);
    Tournament entered =
        forget(tournament, other -> clash(other, newcomer))
            .withEntrants(Lists.plus(tournament.entrants(), newcomer.back()));
    entered.setup().requireRoomFor(entered.entrants().size(), entered.matches());
    return entered;
  }

  /** A guest is known by name alone, so a removed one's name is kept out too. */
  public static boolean wasRemoved(Tournament tournament, Entrant newcomer) {
    return tournament.applicants().stream()
        .anyMatch(
            applicant ->
                applicant.removed()
                    && (newcomer.player().kind() == Player.Kind.GUEST
                        ? clash(applicant.entrant(), newcomer)
                        : applicant.entrant().player().id().equals(newcomer.player().id())));
  }

  /** Asking twice is asking once. */
  public static Tournament ask(Tournament tournament, Entrant asker) {
    Predicate<Player> isAsker = player -> player.id().equals(asker.player().id());
    Optional<Applicant> known = tournament.applicantOf(isAsker);
    if (known.filter(Applicant::isWaiting).isPresent()) {
      return tournament;
    }
    if (known.filter(applicant -> applicant.stage() == Applicant.Stage.DECLINED).isPresent()) {
      throw new Refusal(
          Code.CONFLICT, "The organiser has declined your request, and only they can change that.");
    }
    if (known.isEmpty() && tournament.entrantOf(isAsker).isEmpty()) {
      // An account cannot choose another name, so it takes the place of a guest who asked under it.
      requireFreeName(
          asker.player().kind() == Player.Kind.GUEST
              ? tournament.everyone()
              : tournament.entrants(),
          asker);
    }
    requireRoomToAsk(tournament, asker.enteredBy());
    return put(
        tournament, new Applicant(asker, Applicant.Stage.ASKED, wasRemoved(tournament, asker)));
  }

  private static void requireRoomToAsk(Tournament tournament, String address) {
    List<Entrant> waiting = tournament.requests();
    int share = AddressQuota.share(MAX_REQUESTS);
    if (waiting.size() >= MAX_REQUESTS
        || waiting.stream().map(Entrant::enteredBy).filter(address::equals).count() >= share) {
      throw Limit.TOURNAMENTS.reached(
          "A tournament holds %s requests, and %s from one address. Its organiser must answer some first."
              .formatted(MAX_REQUESTS, share));
    }
  }

  public static Tournament decline(Tournament tournament, Applicant applicant) {
    return applicant.isWaiting()
        ? put(tournament, applicant.with(Applicant.Stage.DECLINED))
        : tournament;
  }

  /** As if they had not asked. */
  static Tournament withdraw(Tournament tournament, Applicant applicant) {
    return applicant.removed()
        ? put(tournament, applicant.with(Applicant.Stage.REMOVED))
        : forget(tournament, applicant.entrant()::equals);
  }

  static Tournament rememberRemoved(Tournament tournament, Entrant entrant) {
    return put(tournament, new Applicant(entrant, Applicant.Stage.REMOVED, true));
  }

  public static Tournament forget(Tournament tournament, Predicate<Entrant> unwanted) {
    return tournament.withApplicants(
        tournament.applicants().stream().filter(other -> !unwanted.test(other.entrant())).toList());
  }

  /** Last in the list, in place of whoever had the name. */
  private static Tournament put(Tournament tournament, Applicant applicant) {
    List<Applicant> all =
        new ArrayList<>(
            forget(tournament, other -> clash(other, applicant.entrant())).applicants());
    List<Applicant> alike =
        all.stream()
            .filter(other -> !other.isWaiting() && other.removed() == applicant.removed())
            .toList();
    if (!applicant.isWaiting() && alike.size() >= MAX_REMEMBERED) {
      all.remove(alike.get(0));
    }
    all.add(applicant);
    return tournament.withApplicants(List.copyOf(all));
  }

  private static void requireFreeName(List<Entrant> others, Entrant newcomer) {
    if (others.stream().anyMatch(other -> clash(other, newcomer))) {
      throw new Refusal(
          Code.CONFLICT,
          "An entrant is called "
              + Spelling.quote(newcomer.name())
              + " already, or has a name that looks like it. Choose another name.");
    }
  }

  /** Two accounts may look alike, and neither can choose another name. */
  private static boolean clash(Entrant one, Entrant other) {
    return (one.player().kind() == Player.Kind.GUEST || other.player().kind() == Player.Kind.GUEST)
        ? Names.lookAlike(one.name(), other.name())
        : one.name().equals(other.name());
  }
}
