package parlor.door.line.feed;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import parlor.base.Json;
import parlor.base.Time;
import parlor.base.concurrent.Retries;
import parlor.door.json.TournamentJson;
import parlor.door.line.session.FollowedMatch;
import parlor.door.line.session.LineSession;
import parlor.door.line.session.LineSessions;
import parlor.door.line.session.SeatBinding;
import parlor.door.line.wire.LineEncoder;
import parlor.door.line.wire.Notice;
import parlor.match.Plan;
import parlor.match.Player;
import parlor.tournament.Applicant;
import parlor.tournament.Entrant;
import parlor.tournament.Fixture;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentView;
import parlor.tournament.service.Competitions;
import parlor.tournament.service.TournamentService;

/**
 * Tells entrants of an organiser's answer, of each round and of the end, and calls them out of the
 * lobbies.
 */
public record TournamentNotices(LineSessions sessions) implements Competitions.Listener {
  private static final Logger LOG = LoggerFactory.getLogger(TournamentNotices.class);
  private static final String ROUND = "tournament.round";
  private static final String ANSWERED = "tournament.answered";
  private static final String FINISHED = "tournament.finished";

  /** A start tells the ends of this many. Whoever missed an end has a minute to come back. */
  private static final int MAX_ENDS = 32;

  @Override
  public void changed(@Nullable Tournament before, TournamentView view) {
    Tournament after = view.tournament();
    if (before == null || before.state().isOver() || sessions.all().isEmpty()) {
      return;
    }
    if (after.state().isOver()) {
      finished(view, session -> true);
      return;
    }
    boolean calls = after.state() != before.state() || !after.entrants().equals(before.entrants());
    boolean isNewRound = after.rounds().size() > before.rounds().size();
    if ((calls || isNewRound) && after.state() != Tournament.State.PAUSED) {
      after
          .contenders()
          .forEach(entrant -> sessionOf(after, entrant).ifPresent(sessions::leaveLobby));
    }
    tellAnswers(before, view);
    if (isNewRound) {
      tellRound(view, entrant -> true);
    } else if (calls && before.state() != Tournament.State.OPEN) {
      // Whoever is taken back may have missed this round's.
      tellRound(
          view,
          entrant -> entrant < before.entrants().size() && !before.entrants().get(entrant).isIn());
    }
  }

  /** Notices are not stored, so a start makes them again. No table may have taken a step yet. */
  public void recover(TournamentService tournaments, Time playTime) {
    long since = sessions.all().stream().mapToLong(LineSession::since).min().orElse(Long.MAX_VALUE);
    if (since == Long.MAX_VALUE) {
      return;
    }
    tournaments.unfinished().stream()
        .filter(listing -> listing.round() > 0)
        .forEach(
            listing ->
                tournaments
                    .find(listing.head().id())
                    .thenAccept(view -> tellRound(view, entrant -> true)));
    Retries.whileUnavailable(playTime, () -> tournaments.lists().organisedBy(Tournament.ADMIN))
        .thenCompose(listings -> tellEnds(tournaments, listings, since, playTime))
        .exceptionally(
            failure -> {
              LOG.warn("The last tournaments before the restart cannot be read", failure);
              return null;
            });
  }

  /** One after another, since each can take megabytes. */
  private CompletableFuture<Void> tellEnds(
      TournamentService tournaments, List<Tournament.Listing> listings, long since, Time playTime) {
    List<TournamentHead> ended =
        listings.stream()
            .map(Tournament.Listing::head)
            .filter(head -> head.state().isOver() && head.since() >= since)
            .sorted(Comparator.comparingLong(TournamentHead::since))
            .toList();
    CompletableFuture<Void> told = CompletableFuture.completedFuture(null);
    for (TournamentHead head : ended.subList(Math.max(0, ended.size() - MAX_ENDS), ended.size())) {
      told =
          told.thenCompose(
                  done -> Retries.whileUnavailable(playTime, () -> tournaments.find(head.id())))
              .thenAccept(view -> finished(view, session -> session.since() <= head.since()));
    }
    return told;
  }

  /** To those who had asked, and have just been admitted or declined. */
  private void tellAnswers(Tournament before, TournamentView view) {
    Tournament after = view.tournament();
    if (before.applicants().equals(after.applicants())) {
      return;
    }
    String name = after.setup().shownName(view.hiddenNames());
    for (Entrant asker : before.requests()) {
      Predicate<Player> isAsker = player -> player.id().equals(asker.player().id());
      boolean admitted =
          after.entrantOf(isAsker).stream().anyMatch(at -> after.entrants().get(at).isIn());
      if (admitted
          || after
              .applicantOf(isAsker)
              .filter(now -> now.stage() == Applicant.Stage.DECLINED)
              .isPresent()) {
        ObjectNode data = Json.object().put("id", after.id()).put("admitted", admitted);
        String text =
            admitted
                ? "You are in " + name + ". Each match will start by itself."
                : "The organiser of " + name + " has declined your request.";
        Notice notice = new Notice(after.id(), LineEncoder.event(ANSWERED, data), List.of(text));
        sessions
            .seats()
            .holderOf(asker.player())
            .ifPresent(session -> session.postAndKeep(notice, match -> false));
      }
    }
  }

  /**
   * Not to those who have no part in it, as a late entrant has none in the round of their entry.
   */
  private void tellRound(TournamentView view, IntPredicate isNews) {
    Tournament tournament = view.tournament();
    Predicate<FollowedMatch> ofRound = ofRound(tournament.id(), tournament.rounds().size());
    tournament
        .contenders()
        .filter(isNews)
        .filter(entrant -> tournament.round().stream().anyMatch(pairing -> pairing.has(entrant)))
        .forEach(
            entrant ->
                sessionOf(tournament, entrant)
                    .ifPresent(session -> session.postAndKeep(round(view, entrant), ofRound)));
  }

  private static Predicate<FollowedMatch> ofRound(String id, int round) {
    return followed -> {
      Plan plan = followed.match().plan();
      return plan.kind() == Plan.Kind.TOURNAMENT
          && Fixture.of(plan).tournament().equals(id)
          && Fixture.of(plan).round() == round;
    };
  }

  private Optional<LineSession> sessionOf(Tournament tournament, int entrant) {
    return sessions.seats().holderOf(tournament.entrants().get(entrant).player());
  }

  private static Notice round(TournamentView view, int entrant) {
    Tournament tournament = view.tournament();
    List<String> opponents = tournament.opponentsOf(entrant).stream().map(view::nameOf).toList();
    int round = tournament.rounds().size();
    int rounds = tournament.plannedRounds();
    ObjectNode data =
        Json.object()
            .put("id", tournament.id())
            .put("round", round)
            .put("rounds", rounds)
            .put("opponent", opponents.isEmpty() ? null : opponents.get(0));
    opponents.forEach(data.putArray("opponents")::add);
    String text =
        "Round "
            + round
            + " of "
            + rounds
            + ": "
            + (opponents.isEmpty() ? "you have a bye" : "you play " + listed(opponents))
            + ".";
    return new Notice(tournament.id(), LineEncoder.event(ROUND, data), List.of(text));
  }

  private static String listed(List<String> names) {
    int last = names.size() - 1;
    return (last == 0 ? "" : String.join(", ", names.subList(0, last)) + " and ") + names.get(last);
  }

  private void finished(TournamentView view, Predicate<LineSession> isNews) {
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
        .filter(isNews)
        .forEach(session -> postAfterResult(session, tournament, notice));
  }

  /** An early end aborts the running matches next, and their results come first. */
  private static void postAfterResult(LineSession session, Tournament tournament, Notice notice) {
    Optional<SeatBinding> running =
        session.bindings().stream()
            .filter(
                binding -> !binding.isOver() && tournament.owns(binding.followed().match().plan()))
            .findFirst();
    Runnable post = () -> session.postAndKeep(notice, match -> false);
    if (running.isEmpty()) {
      post.run();
      return;
    }
    running.get().followed().whenEnded().thenRun(post);
  }
}
