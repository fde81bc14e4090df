package parlor.tournament.service;

import static java.util.concurrent.CompletableFuture.completedFuture;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import parlor.base.Code;
import parlor.base.Refusal;
import parlor.tournament.Entrant;
import parlor.tournament.Standings;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentHead;
import parlor.tournament.TournamentView;

/** What each person scored in a group's finished tournaments. For any thread. */
public record GroupResults(TournamentService tournaments, ResultsStore store) {
  /** The latest so many of a group's tournaments are looked at. */
  static final int MAX_TOURNAMENTS = 2_000;

  /**
   * One tournament.
   *
   * @param points by a person's id: the best of their own and their bots'
   */
  public record Scores(String name, Map<String, Double> points) {}

  /** Of those that the caller organises, oldest first. */
  public CompletableFuture<List<Scores>> of(String group, String caller, Executor slowWork) {
    return store
        .ofGroup(group, MAX_TOURNAMENTS)
        .thenCompose(listings -> read(readable(listings, caller), slowWork));
  }

  /** A sheet of zeros would pass for the group's results. */
  private List<TournamentHead> readable(List<Tournament.Listing> listings, String caller) {
    List<TournamentHead> finished =
        listings.stream()
            .map(Tournament.Listing::head)
            .filter(head -> head.state() == Tournament.State.FINISHED)
            .sorted(
                Comparator.comparingLong(TournamentHead::since)
                    .thenComparingLong(TournamentHead::createdAt))
            .toList();
    List<TournamentHead> own =
        finished.stream().filter(head -> tournaments.access().organises(caller, head)).toList();
    if (own.isEmpty() && !finished.isEmpty()) {
      throw new Refusal(
          Code.FORBIDDEN,
          "You organise none of this group's finished tournaments. Their organiser can make you a co-organiser.");
    }
    return own;
  }

  /** One after another, since each can take megabytes. */
  private CompletableFuture<List<Scores>> read(List<TournamentHead> heads, Executor slowWork) {
    List<Scores> all = new ArrayList<>();
    CompletableFuture<Void> done = completedFuture(null);
    for (TournamentHead head : heads) {
      done =
          done.thenCompose(previous -> tournaments.find(head.id()))
              .thenAcceptAsync(view -> all.add(scores(view)), slowWork);
    }
    return done.thenApply(last -> all);
  }

  private Scores scores(TournamentView view) {
    Map<String, Double> points = new HashMap<>();
    for (Standings.Row row : view.standings()) {
      Entrant entrant = view.tournament().entrants().get(row.entrant());
      points.merge(
          tournaments.access().ownerOf(entrant).orElse(entrant.player().id()),
          row.points(),
          Math::max);
    }
    return new Scores(view.tournament().setup().shownName(view.hiddenNames()), points);
  }
}
