package parlor.simulation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import parlor.door.json.TournamentJson;
import parlor.rating.Rating;
import parlor.tournament.Tournament;
import parlor.tournament.TournamentView;

/** Polls every tournament and rating, as a page does. What it has seen, no crash may take back. */
final class ResultsReader implements Client {
  private final World world;
  private final StoredResults stored;

  /** By a tournament's id or a rating's key: the earliest stored version that may be shown. */
  private final Map<Object, Integer> seen = new HashMap<>();

  private final Map<String, Tournament> tournaments = new HashMap<>();

  ResultsReader(World world) {
    this.world = world;
    stored = world.disk.results;
  }

  @Override
  public void serverCrashed() {
    tournaments.clear();
  }

  @Override
  public void step() {
    for (Tournament.Listing listing : world.node.competitions.tournaments().unfinished()) {
      Audit.check(stored.tournament(listing.head().id()) != null, "a shown tournament is durable");
    }
    for (String id : stored.tournaments.keySet()) {
      if (!tournaments.containsKey(id) || !tournaments.get(id).state().isOver()) {
        read(id);
      }
    }
    world
        .node
        .competitions
        .ratings()
        .all()
        .forEach(rating -> shown("rating", rating.key(), rating, stored.ratings.get(rating.key())));
  }

  /** One that is in memory is given at once, and one that is not may be overtaken on its way. */
  private void read(String id) {
    var found = world.node.competitions.tournaments().find(id);
    if (found.isDone()) {
      shown(found.join());
    }
  }

  private void shown(TournamentView view) {
    Tournament tournament = view.tournament();
    if (!tournament.equals(tournaments.put(tournament.id(), tournament))) {
      shown("tournament", tournament.id(), tournament, stored.tournaments.get(tournament.id()));
      Points.check(world.disk, tournament, TournamentJson.standings(view));
    }
  }

  private <T> void shown(String what, Object key, T value, List<T> versions) {
    Audit.check(versions != null && versions.contains(value), "a shown " + what + " is durable");
    int earliest = seen.getOrDefault(key, 0);
    int later = versions.subList(earliest, versions.size()).indexOf(value);
    Audit.check(later >= 0, "a shown " + what + " never goes back");
    seen.put(key, earliest + later);
  }

  @Override
  public void checkPictures() {
    for (Tournament tournament : stored.tournaments()) {
      Audit.same(tournaments.get(tournament.id()), tournament, "a stored tournament is shown");
    }
    for (Rating rating : stored.ratings()) {
      Audit.same(
          world.node.competitions.ratings().of(rating.key()), rating, "a stored rating is shown");
    }
  }
}
