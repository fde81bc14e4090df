package parlor.rating;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import parlor.account.Account;
import parlor.account.Accounts;
import parlor.match.Player;

/** Every rating, in memory. It has one writer, and any thread reads. */
public final class Ratings {
  static final int MAX_LEADERS = 1_000;
  static final int MAX_POINTS = 1_000;

  /** A rating, and whose it is. */
  public record Leader(Account account, Rating rating) {}

  /** Where past ratings are stored. */
  public interface History {
    /** A rating after every match whose number is a multiple of the stride, and after the last. */
    CompletableFuture<List<Rating.Point>> history(Rating rating, int stride);
  }

  private final History past;
  private final Accounts accounts;
  private final Map<String, Map<String, Rating>> byGame = new ConcurrentHashMap<>();

  public Ratings(History past, Accounts accounts, List<Rating> stored) {
    this.accounts = accounts;
    this.past = past;
    stored.forEach(this::show);
  }

  public void show(Rating rating) {
    byGame
        .computeIfAbsent(rating.game(), game -> new ConcurrentHashMap<>())
        .put(rating.player(), rating);
  }

  public void remove(Rating.Key key) {
    Optional.ofNullable(byGame.get(key.game())).ifPresent(own -> own.remove(key.player()));
  }

  /** That of a newcomer, if the player has none. */
  public Rating of(String game, String playerId) {
    return of(new Rating.Key(game, playerId));
  }

  public Rating of(Rating.Key key) {
    Rating rating = byGame.getOrDefault(key.game(), Map.of()).get(key.player());
    return rating == null ? Rating.unrated(key) : rating;
  }

  Stream<Rating> in(String game) {
    return byGame.getOrDefault(game, Map.of()).values().stream();
  }

  public Stream<Rating> all() {
    return byGame.keySet().stream().flatMap(this::in);
  }

  /**
   * Those who have played a rated match and still have their account, best first. It sorts, so it
   * is for no I/O thread.
   */
  public List<Leader> leaders(String game, Set<Player.Kind> kinds, boolean withProvisional) {
    return in(game)
        .filter(rating -> rating.games() > 0 && (withProvisional || !rating.isProvisional()))
        .flatMap(
            rating -> accounts.byId(rating.player()).map(own -> new Leader(own, rating)).stream())
        .filter(leader -> kinds.contains(leader.account().kind()))
        .sorted(
            Comparator.comparingDouble((Leader leader) -> -leader.rating().glicko().rating())
                .thenComparing(leader -> leader.account().id()))
        .limit(MAX_LEADERS)
        .toList();
  }

  /** Oldest first, and thinned evenly where there are too many. */
  public CompletableFuture<List<Rating.Point>> history(Rating rating) {
    return past.history(rating, Math.max(1, (rating.games() + MAX_POINTS - 1) / MAX_POINTS));
  }
}
