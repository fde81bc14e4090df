package parlor.simulation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import parlor.rating.Rating;
import parlor.tournament.Pairing;
import parlor.tournament.Tournament;
import parlor.tournament.service.ResultsStore;

/** The tournaments and ratings on the {@link Disk}, with every version that each has had. */
final class StoredResults {
  ResultsStore.Mark mark = new ResultsStore.Mark(0, 0);
  int commits;

  /** In the order in which they were made, which their random ids must not change. */
  final Map<String, List<Tournament>> tournaments = new LinkedHashMap<>();

  final Map<Rating.Key, List<Rating>> ratings = new LinkedHashMap<>();
  final Map<Rating.Key, List<Rating.Point>> history = new HashMap<>();

  void write(ResultsStore.Changes changes) {
    commits++;
    changes.tournaments().forEach(this::revise);
    for (Rating rating : changes.ratings()) {
      ratings.computeIfAbsent(rating.key(), key -> new ArrayList<>()).add(rating);
    }
    for (ResultsStore.Rated rated : changes.history()) {
      Rating rating = rated.rating();
      history
          .computeIfAbsent(rating.key(), key -> new ArrayList<>())
          .add(
              new Rating.Point(
                  rating.games(),
                  rated.match(),
                  rated.date(),
                  rating.glicko().rating(),
                  rating.glicko().deviation()));
    }
    changes.deleted().tournaments().forEach(tournaments::remove);
    changes.deleted().ratings().forEach(ratings::remove);
    changes.deleted().ratings().forEach(history::remove);
  }

  /** SQLite is sent only what differs, which gives the same tournament on these two conditions. */
  private void revise(ResultsStore.Revised revised) {
    Tournament before = revised.before();
    Tournament after = revised.after();
    Audit.same(before, tournament(after.id()), "what a commit builds on is durable");
    if (before != null && !before.rounds().isEmpty()) {
      List<List<Pairing>> closed = before.rounds().subList(0, before.rounds().size() - 1);
      Audit.same(after.rounds().subList(0, closed.size()), closed, "only the latest round changes");
    }
    tournaments.computeIfAbsent(after.id(), id -> new ArrayList<>()).add(after);
  }

  /** As it stands, or null. */
  Tournament tournament(String id) {
    return tournaments.containsKey(id) ? last(tournaments.get(id)) : null;
  }

  List<Tournament> tournaments() {
    return tournaments.values().stream().map(StoredResults::last).toList();
  }

  List<Tournament> unfinished() {
    return tournaments().stream().filter(tournament -> !tournament.state().isOver()).toList();
  }

  /** As it stands, or null. */
  Rating rating(Rating.Key key) {
    return ratings.containsKey(key) ? last(ratings.get(key)) : null;
  }

  List<Rating> ratings() {
    return ratings.values().stream().map(StoredResults::last).toList();
  }

  private static <T> T last(List<T> versions) {
    return versions.get(versions.size() - 1);
  }
}
