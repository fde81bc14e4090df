package parlor.tournament;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import parlor.match.Player;

/**
 * What ties an account to a tournament, by which the store finds an account's tournaments.
 *
 * @param organises or else it has entered, in person or with a bot
 * @param device one that the account has had, which tells a bot from a deleted one of its name
 */
public record Involvement(String account, boolean organises, int device) {
  public static Set<Involvement> in(Tournament tournament) {
    TournamentHead head = tournament.head();
    return Stream.of(
            Stream.of(new Involvement(head.organiser(), true, head.organiserDevice())),
            head.coOrganisers().stream().map(id -> new Involvement(id, true, 0)),
            tournament.entrants().stream()
                .map(Entrant::player)
                .filter(player -> !player.isHouse() && player.kind() != Player.Kind.GUEST)
                .map(player -> new Involvement(player.id(), false, player.device())),
            tournament.entrants().stream()
                .flatMap(entrant -> Stream.ofNullable(entrant.owner()))
                .map(owner -> new Involvement(owner, false, 0)))
        .flatMap(some -> some)
        .collect(Collectors.toSet());
  }
}
