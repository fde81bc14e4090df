package parlor.door.line;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.arena.Arena;
import parlor.arena.Entrant;
import parlor.arena.Reports;
import parlor.arena.Scene;
import parlor.arena.Tournament;
import parlor.base.Json;

/** Tells entrants of each round and of the end, and calls them out of the lobbies. */
record TournamentHerald(Sessions sessions) implements Arena.Listener {
  private static final String ROUND = "tournament.round";
  private static final String FINISHED = "tournament.finished";

  @Override
  public void changed(@Nullable Tournament before, Scene scene) {
    Tournament after = scene.tournament();
    if (before == null || sessions.all().isEmpty()) {
      return;
    }
    if (after.state().isOver()) {
      finished(scene);
      return;
    }
    boolean calls =
        after.state() != before.state() || after.entrants().size() > before.entrants().size();
    if (calls && after.state() != Tournament.State.PAUSED) {
      after
          .contenders()
          .forEach(entrant -> sessionOf(after, entrant).ifPresent(sessions::leaveLobby));
    }
    if (after.rounds().size() > before.rounds().size()) {
      after
          .contenders()
          .forEach(
              entrant ->
                  sessionOf(after, entrant)
                      .ifPresent(session -> session.postOrKeep(round(after, entrant))));
    }
  }

  private Optional<Session> sessionOf(Tournament tournament, int entrant) {
    return sessions.holderOf(tournament.entrants().get(entrant).player());
  }

  private static Notice round(Tournament tournament, int entrant) {
    Optional<String> opponent = tournament.opponentOf(entrant).map(Entrant::shownName);
    int round = tournament.rounds().size();
    int rounds = tournament.setup().rounds(tournament.entrants().size());
    ObjectNode data =
        Json.object()
            .put("id", tournament.id())
            .put("round", round)
            .put("rounds", rounds)
            .put("opponent", opponent.orElse(null));
    String text =
        "Round "
            + round
            + " of "
            + rounds
            + ": "
            + opponent.map(name -> "you play " + name).orElse("you have a bye")
            + ".";
    return new Notice(tournament.id(), Wire.event(ROUND, data), List.of(text));
  }

  private void finished(Scene scene) {
    Tournament tournament = scene.tournament();
    ObjectNode report = Reports.summary(scene);
    List<String> text =
        Stream.concat(
                Stream.of(
                    tournament.setup().shownName() + " is " + tournament.state().word() + "."),
                StandingsText.of(report).stream())
            .toList();
    Notice notice = new Notice(tournament.id(), Wire.event(FINISHED, report), text);
    tournament.entrants().stream()
        .filter(entrant -> entrant.status() != Entrant.Status.LEFT)
        .flatMap(entrant -> sessions.holderOf(entrant.player()).stream())
        .forEach(session -> postAfterResult(session, tournament, notice));
  }

  /** An early end aborts the running matches next, and their results come first. */
  private static void postAfterResult(Session session, Tournament tournament, Notice notice) {
    Optional<Place> running =
        session.places().stream()
            .filter(place -> !place.isOver() && tournament.owns(place.party().match().plan()))
            .findFirst();
    if (running.isEmpty()) {
      session.postOrKeep(notice);
      return;
    }
    running.get().party().whenEnded().thenRun(() -> session.postOrKeep(notice));
  }
}
