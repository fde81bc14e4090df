package parlor.door.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import parlor.account.ConnectedPlayers;
import parlor.base.Json;
import parlor.match.Ids;
import parlor.match.Player;
import parlor.tournament.Applicant;
import parlor.tournament.Entrant;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentView;

/** What only some readers are shown of a tournament's entrants and applicants. */
public final class EntrantJson {
  private EntrantJson() {}

  /** Whoever asks, if the tournament knows them: name, status, and seat in a live match. */
  public static Optional<ObjectNode> you(TournamentView view, Predicate<Player> isReader) {
    return view.tournament().everyone().stream()
        .filter(entrant -> isReader.test(entrant.player()))
        .findFirst()
        .map(entrant -> withMatch(status(view, entrant), view, entrant));
  }

  private static ObjectNode withMatch(ObjectNode json, TournamentView view, Entrant own) {
    Tournament tournament = view.tournament();
    int entrant = tournament.entrants().indexOf(own);
    json.putNull("match");
    for (int board = 0; entrant >= 0 && board < tournament.round().size(); board++) {
      Pairing pairing = tournament.round().get(board);
      int seat = pairing.seats(pairing.results().size()).indexOf(entrant);
      // The others may play on after they have gone.
      if (seat >= 0 && own.isIn()) {
        view.playing(tournament.fixture(board))
            .ifPresent(
                live ->
                    json.putObject("match")
                        .put("id", Ids.match(live.match()))
                        .put("table", Ids.table(live.table()))
                        .put("seat", seat));
      }
    }
    return json;
  }

  public static ArrayNode statuses(TournamentView view, Predicate<Entrant> wanted) {
    Set<String> named = new HashSet<>();
    ArrayNode list = Json.array();
    for (Entrant entrant : view.tournament().everyone()) {
      if (wanted.test(entrant) && named.add(entrant.name())) {
        list.add(status(view, entrant));
      }
    }
    return list;
  }

  /** A request is later than the leaving or removal that led to it. */
  private static ObjectNode status(TournamentView view, Entrant entrant) {
    Tournament tournament = view.tournament();
    int number = tournament.entrants().indexOf(entrant);
    String status =
        tournament.applicants().stream()
            .filter(applicant -> applicant.entrant().name().equals(entrant.name()))
            .map(applicant -> applicant.stage().word())
            .findFirst()
            .orElseGet(
                () ->
                    TournamentJson.status(
                        entrant, tournament.survivors().anyMatch(alive -> alive == number)));
    return named(view, entrant).put("status", status);
  }

  private static ObjectNode named(TournamentView view, Entrant entrant) {
    return Json.object().put("player", entrant.shownName(view.hiddenNames()));
  }

  /** For organisers: who waits for an answer, and who else was removed before the start. */
  public static void addApplicants(ObjectNode json, TournamentView view) {
    ArrayNode requests = json.putArray("requests");
    ArrayNode removed = json.putArray("removed");
    for (Applicant applicant : view.tournament().applicants()) {
      if (applicant.isWaiting() || applicant.removed()) {
        (applicant.isWaiting() ? requests : removed).add(named(view, applicant.entrant()));
      }
    }
  }

  /** Adds {@code connected} to each line of a {@link TournamentJson#summary}. */
  public static void markConnected(
      ObjectNode summary, TournamentView view, ConnectedPlayers presence) {
    for (int place = 0; place < view.standings().size(); place++) {
      Player player =
          view.tournament().entrants().get(view.standings().get(place).entrant()).player();
      ((ObjectNode) summary.path("standings").path(place))
          .put("connected", player.isHouse() || presence.isConnected(player.id()));
    }
  }
}
