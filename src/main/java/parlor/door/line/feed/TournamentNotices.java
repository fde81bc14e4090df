package parlor.door.line.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import parlor.base.Json;
import parlor.door.json.TournamentJson;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.tournament.Entrant;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentView;
import parlor.tournament.service.Competitions;

/** Tells entrants of each round and of the end, and calls them out of the lobbies. */
public record TournamentNotices(LineSessions sessions) implements Competitions.Listener {
  private static final String ROUND = "tournament.round";
  private static final String FINISHED = "tournament.finished";

  @Override
  public void changed(@Nullable Tournament before, TournamentView view) {
    Tournament after = view.tournament();
    if (before == null || sessions.all().isEmpty()) {
      return;
    }
    if (after.state().isOver()) {
      finished(view);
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
                      .ifPresent(session -> session.postOrKeep(round(view, entrant))));
    }
  }

  private Optional<LineSession> sessionOf(Tournament tournament, int entrant) {
    return sessions.seats().holderOf(tournament.entrants().get(entrant).player());
  }

  private static Notice round(TournamentView view, int entrant) {
    Tournament tournament = view.tournament();
    Optional<String> opponent =
        tournament.opponentOf(entrant).map(other -> other.shownName(view.hiddenNames()));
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
    return new Notice(tournament.id(), LineEncoder.event(ROUND, data), List.of(text));
  }

  private void finished(TournamentView view) {
    Tournament tournament = view.tournament();
    ObjectNode report = TournamentJson.summary(view);
    String name = tournament.setup().shownName(view.hiddenNames());
    List<String> text =
        Stream.concat(
                Stream.of(name + " is " + tournament.state().word() + "."),
                StandingsText.of(report).stream())
            .toList();
    Notice notice = new Notice(tournament.id(), LineEncoder.event(FINISHED, report), text);
    tournament.entrants().stream()
        .filter(entrant -> entrant.status() != Entrant.Participation.LEFT)
        .flatMap(entrant -> sessions.seats().holderOf(entrant.player()).stream())
        .forEach(session -> postAfterResult(session, tournament, notice));
  }

  /** An early end aborts the running matches next, and their results come first. */
  private static void postAfterResult(LineSession session, Tournament tournament, Notice notice) {
    Optional<SeatBinding> running =
        session.bindings().stream()
            .filter(
                binding -> !binding.isOver() && tournament.owns(binding.followed().match().plan()))
            .findFirst();
    if (running.isEmpty()) {
      session.postOrKeep(notice);
      return;
    }
    running.get().followed().whenEnded().thenRun(() -> session.postOrKeep(notice));
  }
}
