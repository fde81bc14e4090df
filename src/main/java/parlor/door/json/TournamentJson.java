package parlor.door.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.HiddenNames;
import parlor.base.Json;
import parlor.match.Ids;
import parlor.tournament.Entrant;
import parlor.tournament.Fixture;
import parlor.tournament.Format;
import parlor.tournament.MatchResult;
import parlor.tournament.Pairing;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentSetup;
import parlor.tournament.TournamentView;

/** A tournament as every door shows it. Nothing here holds its code. */
public final class TournamentJson {
  private TournamentJson() {}

  public static ObjectNode listing(Tournament.Listing listing, HiddenNames hiddenNames) {
    TournamentHead head = listing.head();
    TournamentSetup setup = head.setup();
    ObjectNode json =
        Json.object()
            .put("id", head.id())
            .put("name", setup.shownName(hiddenNames))
            .put("game", setup.game())
            .put("format", setup.format().word())
            .put("state", head.state().word())
            .put("round", listing.round())
            .put("rounds", listing.rounds())
            .put("entrants", listing.entrants())
            .put("seats", setup.seats())
            .put("games_per_pairing", setup.gamesPerPairing())
            .put("turn_limit", setup.turnLimitSeconds())
            .put("opening", setup.opening())
            .put("invite_only", setup.inviteOnly())
            .put("group", setup.group())
            .put("private", setup.isPrivate())
            .put("takes_late_entrants", listing.takesLateEntrants())
            .put("rated", setup.rated())
            .put("clocks_held", head.held())
            .put("stops_after_round", head.stopsAfterRound());
    return json.put("created_at", Instant.ofEpochMilli(head.createdAt()).toString());
  }

  /** All of a tournament but its pairings. */
  public static ObjectNode summary(TournamentView view) {
    Tournament tournament = view.tournament();
    Tournament.State state = tournament.state();
    ObjectNode json =
        listing(tournament.listing(), view.hiddenNames())
            .put("winner", state == Tournament.State.FINISHED ? name(view, view.winner()) : null);
    if (state == Tournament.State.RUNNING || state == Tournament.State.PAUSED) {
      json.set("early_finish", earlyFinish(view));
    }
    return json.set("standings", standings(view));
  }

  /** What finishing now would drop, and who would then have won. */
  private static ObjectNode earlyFinish(TournamentView view) {
    Tournament tournament = view.tournament();
    TournamentSetup setup = tournament.setup();
    List<Pairing> open = tournament.isRoundComplete() ? List.of() : tournament.round();
    int due =
        open.stream()
            .filter(pairing -> pairing.needsMatch(setup))
            .mapToInt(pairing -> Math.max(1, setup.gamesPerPairing() - pairing.results().size()))
            .sum();
    long running =
        IntStream.range(0, open.size())
            .filter(board -> view.playing(tournament.fixture(board)).isPresent())
            .count();
    return Json.object()
        .put("running_matches", running)
        .put("waiting_matches", due - running)
        .put(
            "byes", open.stream().filter(pairing -> pairing.isBye() && !pairing.isVacant()).count())
        .put(
            "walkovers",
            open.stream()
                .flatMap(pairing -> pairing.results().stream())
                .filter(MatchResult::isWalkover)
                .count())
        .put("later_rounds", tournament.plannedRounds() - tournament.rounds().size())
        .put("winner", name(view, view.winner()));
  }

  public static ArrayNode standings(TournamentView view) {
    Tournament tournament = view.tournament();
    Set<Integer> survivors = tournament.survivors().boxed().collect(Collectors.toSet());
    ArrayNode rows = Json.array();
    for (Standings.Row row : view.standings()) {
      Entrant entrant = tournament.entrants().get(row.entrant());
      ObjectNode line = rows.addObject();
      line.put("rank", rows.size()).put("player", view.nameOf(row.entrant()));
      line.set("points", number(row.points()));
      line.put("wins", row.wins())
          .put("draws", row.draws())
          .put("losses", row.losses())
          .put("byes", row.byes());
      line.set("tie_break", number(row.tieBreak()));
      line.put("seed", row.entrant() + 1)
          .put("status", status(entrant, survivors.contains(row.entrant())))
          .put("absent", row.absent());
      row.performance().conduct().addTo(line);
      if (entrant.player().isRun()) {
        line.put("version", entrant.player().version());
      }
    }
    return rows;
  }

  static String status(Entrant entrant, boolean survives) {
    return entrant.isIn() && !survives ? "out" : entrant.status().name().toLowerCase(Locale.ROOT);
  }

  /** A whole number has no fraction. */
  public static JsonNode number(double value) {
    return value == Math.rint(value)
        ? Json.array().numberNode((int) value)
        : Json.array().numberNode(value);
  }

  /**
   * The pairings of the rounds from one to the other, counted from 1, as far as they exist. Each is
   * made as it is read: all of a large tournament's would take much of a small heap.
   */
  public static Stream<ObjectNode> pairings(TournamentView view, int fromRound, int toRound) {
    List<List<Pairing>> rounds = view.tournament().rounds();
    // One range of numbers for all boards, since flatMap would make a whole round at once.
    int boards = view.tournament().entrants().size();
    return IntStream.range(
            (Math.max(1, fromRound) - 1) * boards, Math.min(toRound, rounds.size()) * boards)
        .filter(at -> isFilled(rounds.get(at / boards), at % boards))
        .mapToObj(at -> pairing(view, at / boards + 1, at % boards));
  }

  private static boolean isFilled(List<Pairing> round, int board) {
    return board < round.size() && !round.get(board).isVacant();
  }

  private static ObjectNode pairing(TournamentView view, int round, int board) {
    Tournament tournament = view.tournament();
    Pairing pairing = tournament.rounds().get(round - 1).get(board);
    List<Integer> entrants = pairing.entrants();
    boolean done = !pairing.needsMatch(tournament.setup());
    OptionalInt winner = done && !pairing.isBye() ? pairing.leader() : OptionalInt.empty();
    ObjectNode json = Json.object().put("round", round).put("board", board + 1);
    json.set("players", names(view, entrants));
    json.putArray("points")
        .addAll(entrants.stream().map(at -> number(pairing.halves(at) / 2.0)).toList());
    json.put("bye", pairing.isBye())
        .put("done", done)
        .put("winner", name(view, winner))
        .put("by_lot", !pairing.lot().isEmpty());
    if (tournament.setup().format() == Format.KNOCKOUT) {
      json.put("places", pairing.places());
      json.set("going_on", names(view, done ? pairing.leaders() : List.of()));
    }
    ArrayNode matches = json.putArray("matches");
    for (MatchResult result : pairing.results()) {
      matches.add(finished(view, pairing, matches.size(), result));
    }
    view.playing(new Fixture(tournament.id(), round, board, matches.size()))
        .ifPresent(
            live ->
                matches.add(
                    match(live.match(), live.table(), names(view, pairing.seats(matches.size())))
                        .put("state", "live")
                        .putNull("winner")
                        .putNull("reason")
                        .putNull("ranks")
                        .putNull("points")));
    return json;
  }

  private static ObjectNode finished(
      TournamentView view, Pairing pairing, int number, MatchResult result) {
    List<Integer> seats = pairing.seats(number);
    OptionalInt winner =
        seats.stream()
            .mapToInt(at -> at)
            .filter(at -> result.isWonBy(pairing.sideOf(at)))
            .findAny();
    ObjectNode json =
        match(result.match(), result.table(), names(view, seats))
            .put("state", result.isWalkover() ? "walkover" : "finished")
            .put("winner", name(view, winner))
            .put("reason", result.reason().word());
    ArrayNode ranks = json.putArray("ranks");
    ArrayNode points = json.putArray("points");
    for (int entrant : seats) {
      int rank = result.side(pairing.sideOf(entrant)).rank();
      ranks.add(rank == MatchResult.UNPLACED ? null : Integer.valueOf(rank));
      points.add(number(result.halves(pairing.sideOf(entrant)) / 2.0));
    }
    return json;
  }

  private static ObjectNode match(long match, long table, ArrayNode seats) {
    return Json.object()
        .put("id", match == Ids.NONE ? null : Ids.match(match))
        .put("table", table == Ids.NONE ? null : Ids.table(table))
        .set("seats", seats);
  }

  private static ArrayNode names(TournamentView view, List<Integer> entrants) {
    ArrayNode names = Json.array();
    entrants.forEach(entrant -> names.add(view.nameOf(entrant)));
    return names;
  }

  private static @Nullable String name(TournamentView view, OptionalInt entrant) {
    return entrant.isPresent() ? view.nameOf(entrant.getAsInt()) : null;
  }
}
