package parlor.tournament;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import parlor.base.Code;
import parlor.base.HiddenNames;
import parlor.base.Names;
import parlor.base.Refusal;
import parlor.base.Spelling;
import parlor.match.Player;

/** What entrants and organisers may do to a tournament, and what is refused. */
public final class TournamentActions {
  private TournamentActions() {}

  /** Entering twice is entering once. */
  public static Tournament join(Tournament tournament, Player player, String address) {
    OptionalInt already = tournament.entrantOf(other -> other.id().equals(player.id()));
    if (already.isPresent() && tournament.entrants().get(already.getAsInt()).isIn()) {
      return tournament;
    }
    if (tournament.state() != Tournament.State.OPEN) {
      throw new Refusal(Code.CONFLICT, "The tournament has started, so nobody can join it now.");
    }
    if (isTaken(tournament, player)) {
      throw new Refusal(
          Code.CONFLICT,
          "An entrant is called "
              + Spelling.quote(player.name())
              + " already, or has a name that looks like it. Choose another name.");
    }
    tournament.setup().requireRoomFor(tournament.entrants().size() + 1);
    return tournament.withEntrants(
        Lists.plus(
            tournament.entrants(),
            new Entrant(player, player.name(), Entrant.Participation.IN, address)));
  }

  /** Two accounts may look alike, and neither can choose another name. */
  private static boolean isTaken(Tournament tournament, Player player) {
    List<String> skeletons = Names.skeletons(player.name());
    return tournament.entrants().stream()
        .filter(
            other ->
                player.kind() == Player.Kind.GUEST || other.player().kind() == Player.Kind.GUEST)
        .anyMatch(other -> !Collections.disjoint(skeletons, Names.skeletons(other.name())));
  }

  public static Tournament leave(Tournament tournament, OptionalInt caller) {
    int entrant =
        caller.orElseThrow(() -> new Refusal(Code.FORBIDDEN, "You are not in this tournament."));
    return without(tournament, entrant, Entrant.Participation.LEFT);
  }

  public static Tournament remove(
      Tournament tournament, String typedName, HiddenNames hiddenNames) {
    String name = Normalizer.normalize(typedName.strip(), Normalizer.Form.NFC);
    int entrant =
        tournament
            .entrantNamed(name, hiddenNames)
            .orElseThrow(
                () ->
                    new Refusal(
                        Code.NOT_FOUND,
                        "No entrant is called "
                            + Spelling.quote(name)
                            + "."
                            + Spelling.nearest(name, shownNames(tournament, hiddenNames))
                                .map(near -> " Did you mean " + Spelling.quote(near) + "?")
                                .orElse("")));
    return without(tournament, entrant, Entrant.Participation.REMOVED);
  }

  private static List<String> shownNames(Tournament tournament, HiddenNames hiddenNames) {
    return tournament.entrants().stream().map(entrant -> entrant.shownName(hiddenNames)).toList();
  }

  public static Tournament removeAll(Tournament tournament, Predicate<Entrant> unwanted) {
    Tournament next = tournament;
    for (int entrant = tournament.entrants().size() - 1; entrant >= 0; entrant--) {
      if (unwanted.test(tournament.entrants().get(entrant))) {
        next = without(next, entrant, Entrant.Participation.REMOVED);
      }
    }
    return next;
  }

  /** Before the start nothing is left of them. After it their results stay. */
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
    if (tournament.entrants().size() < 2) {
      throw new Refusal(
          Code.CONFLICT,
          "A tournament needs at least two entrants to start, and this one has "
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
