package parlor.tournament.service;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import parlor.match.Plan;
import parlor.match.record.Archive;
import parlor.rating.RatedMatch;
import parlor.rating.Rating;
import parlor.tournament.Fixture;
import parlor.tournament.MatchResult;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentActions;

/** The changes of one commit as they are gathered. Nobody sees them until they are durable. */
final class ResultsDraft {
  private final Map<String, Tournament> stored;
  private final Predicate<String> hasAccount;
  private final Function<Rating.Key, Rating> storedRating;
  private final long date;
  private final Map<String, Tournament> tournaments = new LinkedHashMap<>();
  private final List<ResultsStore.Revised> amended = new ArrayList<>();
  private final Map<Rating.Key, Rating> ratings = new LinkedHashMap<>();
  private final List<ResultsStore.Rated> history = new ArrayList<>();
  private final List<Fixture> ended = new ArrayList<>();
  private final List<String> deletedTournaments = new ArrayList<>();
  private final List<Rating.Key> deletedRatings = new ArrayList<>();
  private long counted;

  ResultsDraft(
      Map<String, Tournament> stored,
      Predicate<String> hasAccount,
      Function<Rating.Key, Rating> storedRating,
      long counted,
      long date) {
    this.stored = stored;
    this.hasAccount = hasAccount;
    this.storedRating = storedRating;
    this.counted = counted;
    this.date = date;
  }

  long date() {
    return date;
  }

  /** Empty for one that is unknown, or was over before this commit. */
  Optional<Tournament> tournament(String id) {
    return Optional.ofNullable(tournaments.getOrDefault(id, stored.get(id)));
  }

  /** Those that are not over, as they stand in this commit. */
  List<Tournament> unfinished() {
    Map<String, Tournament> all = new LinkedHashMap<>(stored);
    all.putAll(tournaments);
    return all.values().stream().filter(tournament -> !tournament.state().isOver()).toList();
  }

  /** One that is not over is cancelled first, which tells its entrants and ends its matches. */
  void deleteTournament(String id) {
    tournament(id)
        .filter(tournament -> !tournament.state().isOver())
        .ifPresent(tournament -> put(TournamentActions.cancel(tournament, date)));
    deletedTournaments.add(id);
  }

  void put(Tournament tournament) {
    tournaments.put(tournament.id(), tournament);
  }

  /** Changes one that was over before this commit, and so is in the store alone. */
  void amend(Tournament before, Tournament after) {
    amended.add(new ResultsStore.Revised(before, after));
  }

  List<Tournament> touched() {
    return List.copyOf(tournaments.values());
  }

  Rating rating(Rating.Key key) {
    return ratings.containsKey(key) ? ratings.get(key) : storedRating.apply(key);
  }

  void put(Rating rating) {
    ratings.put(rating.key(), rating);
  }

  List<Rating> rated() {
    return List.copyOf(ratings.values());
  }

  void delete(Rating.Key rating) {
    deletedRatings.add(rating);
  }

  /** Counts a finished match in its tournament and in its players' ratings. */
  void count(Archive.Finished finished) {
    Archive.Summary match = finished.summary();
    counted = finished.place();
    if (match.header().plan().kind() == Plan.Kind.TOURNAMENT) {
      Fixture fixture = Fixture.of(match.header().plan());
      ended.add(fixture);
      tournament(fixture.tournament())
          .ifPresent(tournament -> put(tournament.with(fixture, MatchResult.of(match, fixture))));
    }
    for (RatedMatch.Change change : RatedMatch.changes(match, hasAccount, this::rating)) {
      if (change.moved()) {
        history.add(
            new ResultsStore.Rated(change.after(), match.header().id(), match.outcome().endedAt()));
      }
      if (!change.after().equals(change.before())) {
        put(change.after());
      }
    }
  }

  /** The tournament matches that were counted. */
  List<Fixture> ended() {
    return ended;
  }

  ResultsStore.Changes changes() {
    return new ResultsStore.Changes(
        new ResultsStore.Mark(counted, date),
        Stream.concat(
                tournaments.values().stream()
                    .map(after -> new ResultsStore.Revised(stored.get(after.id()), after)),
                amended.stream())
            .toList(),
        rated(),
        List.copyOf(history),
        new ResultsStore.Deleted(List.copyOf(deletedTournaments), List.copyOf(deletedRatings)));
  }
}
